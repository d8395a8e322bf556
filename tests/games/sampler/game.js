export const SAMPLER = { title: "Sampler", blurb: "", table: () => import("./table.js") };
