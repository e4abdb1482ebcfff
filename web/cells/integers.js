// NumPy's integers have 32 bits in the browser, and an array that overflows says nothing.
import { tr } from "../language.js";

export const SMALL_INTEGERS = tr(
  "Ganze Zahlen von NumPy haben im Browser nur 32 Bit: Über 2.147.483.647 wird ein Ergebnis " +
    "falsch, meist ohne Warnung. Rechne dann mit Kommazahlen, etwa np.arange(100000.0), oder mit " +
    "dtype=np.int64.",
);

/**
 * Whether an output may show such an overflow. What has wrapped around is nearly always a number of
 * seven to ten digits that is not round.
 * @param {string} text
 */
export function mayHaveOverflowed(text) {
  if (/overflow encountered in scalar|for int32|to C long/.test(text)) return true;
  const numbers = text.match(/(?<![\w.])\d{7,10}(?!\w|\.\d*[1-9])/g) ?? [];
  return numbers.some((digits) => Number(digits) <= 2 ** 31 && !digits.endsWith("000"));
}
