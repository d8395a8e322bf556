export const LAYOUT = {
  rules: [],
    roomFor: 4,
    plans: () => [
      {
        width: 5,
        height: 2.2,
        spots: {
          s: { x: 0, y: 0 },
          f1: { x: 4, y: 0 },
          p1: { x: 2, y: 0 },
          p2: { x: 1.45, y: 0.7 },
          p3: { x: 2.55, y: 0.7 },
          t1: { x: 1.45, y: 2.4 },
          t2: { x: 2.55, y: 2.4 },
        },
      },
    ],
};
