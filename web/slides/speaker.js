// Keeps the hall's window and the slide in the speaker's window alike: whichever of them the
// lecturer acts in tells the other. reveal.js would share no figure, and it echoes each change after
// a delay, so that a frame that is still loading, or lags, would turn the hall back.
import { movesOn, repeat } from "./slide.js";

/** That window shows the deck in two frames: the present slide, then the next. */
export const IN_SPEAKERS_WINDOW = new URLSearchParams(location.search).has("receiver");
const IS_NEXT_SLIDE = IN_SPEAKERS_WINDOW && parent[0] !== window;

/** reveal.js's own messages are left to set the next slide. */
export const MESSAGES = { postMessage: IS_NEXT_SLIDE, postMessageEvents: false };

const TURNS = ["slidechanged", "fragmentshown", "fragmenthidden", "paused", "resumed"];
const HELLO = "hello"; // asks the hall how it stands

/** @param {import("reveal.js").RevealApi} deck */
export function joinWindows(deck) {
  // At this, the speaker's window fetches the notes and sets the next slide.
  if (IN_SPEAKERS_WINDOW) parent.postMessage('{"namespace":"reveal","eventName":"ready"}', "*");
  if (IS_NEXT_SLIDE) return;

  /** Pages opened from disk have no origin to check, so the two know each other as windows.
   * @type {Window | undefined} */
  let other = IN_SPEAKERS_WINDOW ? parent.opener : undefined;
  let following = false;
  other?.postMessage(HELLO, "*");

  function share() {
    const state = { ...deck.getState(), overview: undefined }; // each window has its own
    other?.postMessage({ state, moves: movesOn(deck.getCurrentSlide()) }, "*");
  }
  const shareResult = () => following || setTimeout(share);
  for (const type of TURNS) deck.on(type, shareResult);
  for (const type of ["input", "click", "keydown"]) addEventListener(type, shareResult, true);
  addEventListener("pointermove", ({ buttons }) => buttons && shareResult());

  addEventListener("message", ({ source, data }) => {
    const sender = /** @type {Window | null} */ (source);
    // The speaker's window calls every second, so a hall that was reloaded finds it again.
    if (sender?.top?.opener === window && sender.top.length) other = sender.top[0];

    if (IN_SPEAKERS_WINDOW && sender === parent) {
      const { method, args } = JSON.parse(data);
      if (method === "triggerKey") deck.triggerKey(args[0]); // pressed beside the frames
    } else if (sender === other && data === HELLO) {
      share();
    } else if (sender === other && data.moves) {
      following = true;
      deck.setState(data.state);
      following = false;
      repeat(deck.getCurrentSlide(), data.moves);
    }
  });
}
