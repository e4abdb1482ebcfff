// Keeps the hall's window and the slide in the speaker's window alike: whichever of them the
// lecturer acts in tells the other. reveal.js would share no figure, and its frame reports every
// change, so that a frame that is still loading, or lags, would turn the hall back.
import { movesOn, repeat } from "./slide.js";

/** That window shows the deck in two frames: the present slide, then the next. */
export const IN_SPEAKERS_WINDOW = new URLSearchParams(location.search).has("receiver");

const WELCOME = "welcome"; // asks the hall how it stands

/** @param {import("reveal.js").RevealApi} deck */
export function joinWindows(deck) {
  // The window then gets the notes from the hall, and sets both frames.
  if (IN_SPEAKERS_WINDOW) parent.postMessage('{"namespace":"reveal","eventName":"ready"}', "*");
  if (IN_SPEAKERS_WINDOW && parent[0] !== window) return;

  /** Pages opened from disk have no origin to check, so the two know each other as windows.
   * @type {Window | undefined} */
  let other = IN_SPEAKERS_WINDOW ? parent.opener : undefined;
  other?.postMessage(WELCOME, "*");

  function share() {
    const state = { ...deck.getState(), overview: undefined }; // each window has its own
    other?.postMessage({ state, moves: movesOn(deck.getCurrentSlide()) }, "*");
  }
  const shareResult = () => setTimeout(share);
  for (const type of ["input", "click", "keydown"]) addEventListener(type, shareResult, true);
  addEventListener("pointermove", ({ buttons }) => buttons && shareResult());

  addEventListener("message", ({ source, data }) => {
    const sender = /** @type {Window | null} */ (source);
    // The speaker's window calls every second, so a hall that was reloaded finds it again.
    if (sender?.top?.opener === window && sender.top.length) other = sender.top[0];
    // It also passes on the keys that are pressed beside its frames.
    if (IN_SPEAKERS_WINDOW && String(data).includes('"triggerKey"')) shareResult();
    if (sender !== other) return;
    if (data === WELCOME) share();
    else if (data.moves) {
      deck.setState(data.state);
      repeat(deck.getCurrentSlide(), data.moves);
    }
  });
}
