// One action at a time, so that a key pressed during a save applies to the answer that follows it.
import { say } from "./dom.js";

let last = Promise.resolve();
let round = 0;
let waiting = 0;

export const isBusy = () => waiting > 0;

/** After a failure or a question, the keys that were typed ahead no longer mean what they did. */
export function dropWaiting() {
  round += 1;
}

export function act(action) {
  const asked = round;
  waiting += 1;
  document.body.ariaBusy = "true";
  last = last
    .then(() => asked === round && action())
    .catch((error) => {
      dropWaiting();
      say(error.message, true);
    })
    .finally(() => {
      waiting -= 1;
      document.body.ariaBusy = String(isBusy());
    });
  return last;
}
