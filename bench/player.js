// The scripted player of bench/lag.py. It knows what to play, but acts only on a table that it can see.

/** @typedef {{sees: Record<string, string[]>, move: string, how: "draw" | "tap" | "drag"}} Step */

const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));
const pileOf = (/** @type {string} */ name) => /** @type {Element} */ (document.querySelector(`[data-pile=${name}]`));

/** @param {string} name */
const cardsIn = (name) =>
  [...pileOf(name).querySelectorAll(".card")].map((card) => card.getAttribute("data-card") ?? "??");

/** Near the top edge of where a card belongs, even if it is still in the air. @param {string} name */
function pointOn(name, count = 1) {
  const [pile, card] = [pileOf(name), /** @type {HTMLElement} */ ([...pileOf(name).children].at(-count))];
  const [corner, offset] = [pile.getBoundingClientRect(), new DOMMatrix(card.style.transform)];
  return { clientX: corner.x + offset.e + card.offsetWidth / 2, clientY: corner.y + offset.f + card.offsetWidth / 6 };
}

/** @param {string} type @param {{clientX: number, clientY: number}} point */
const touch = (type, point) =>
  document
    .querySelector(".table")
    ?.dispatchEvent(new PointerEvent(type, { ...point, pointerId: 1, pointerType: "touch" }));

/** @param {Step["sees"]} piles @returns {Promise<void>} */
function untilShown(piles) {
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(look);
    const timer = setTimeout(() => reject(new Error("The table never showed the position.")), 10_000);
    function look() {
      if (!Object.entries(piles).every(([name, cards]) => String(cardsIn(name)) === String(cards))) return;
      observer.disconnect();
      clearTimeout(timer);
      resolve();
    }
    observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-card"] });
    look();
  });
}

/** Returns how long each tap took to reach the screen. @param {Step[]} steps @param {number} thinkMs */
async function playThrough(steps, thinkMs) {
  const waits = [];
  for (const { sees, move, how } of steps) {
    await untilShown(sees);
    await pause(thinkMs);
    const [source, target, count = 1] = move.split(/[-x]/);
    const from = how === "draw" ? pointOn("s") : pointOn(source, Number(count));
    const to = how === "drag" ? pointOn(target) : from;
    touch("pointerdown", from);
    if (how === "drag") touch("pointermove", to);
    const liftedAt = performance.now();
    touch("pointerup", to);
    // A timer that is set during a frame runs once that frame has been drawn.
    waits.push(new Promise(requestAnimationFrame).then(() => pause(0).then(() => performance.now() - liftedAt)));
  }
  return Promise.all(waits);
}

/** @param {number} taps @param {number} everyMs */
async function drum(taps, everyMs) {
  for (let done = 0; done < taps; done++) {
    for (const type of ["pointerdown", "pointerup"]) touch(type, pointOn("s"));
    await pause(everyMs);
  }
}

Object.assign(window, { playThrough, drum });
