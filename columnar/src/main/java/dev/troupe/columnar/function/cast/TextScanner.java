package dev.troupe.columnar.function.cast;

import dev.troupe.columnar.function.kernel.Int128;
import dev.troupe.columnar.function.kernel.Text;
import java.nio.charset.StandardCharsets;

/** Reads a value's text from left to right, without the white space and control characters around it. */
final class TextScanner {
    private byte[] data = {};
    private int at;
    private int end;
    private int digitsRead;

    TextScanner open(Text text) {
        data = text.data();
        at = text.start();
        end = text.end();
        while (at < end && isBlank(data[at])) {
            at++;
        }
        while (at < end && isBlank(data[end - 1])) {
            end--;
        }
        return this;
    }

    boolean atEnd() {
        return at == end;
    }

    boolean take(char wanted) {
        if (at < end && data[at] == wanted) {
            at++;
            return true;
        }
        return false;
    }

    /** Whether a character lies so far ahead. */
    boolean sees(int distance, char wanted) {
        return at + distance < end && data[at + distance] == wanted;
    }

    /** Takes a sign if there is one, and says whether it was a minus. */
    boolean minus() {
        return !take('+') && take('-');
    }

    boolean atDigit() {
        return at < end && isDigit(data[at]);
    }

    int digit() {
        return data[at++] - '0';
    }

    /** Takes a number of {@code fewest} to {@code most} digits, at most 18; -1 if there are too few. */
    long number(int fewest, int most) {
        int stop = Math.min(end, at + most);
        int next = at;
        long value = 0;
        while (next < stop && isDigit(data[next])) {
            value = value * 10 + (data[next++] - '0');
        }
        digitsRead = next - at;
        at = next;
        return digitsRead < fewest ? -1 : value;
    }

    /** How many digits the last {@link #number} had. */
    int digitsRead() {
        return digitsRead;
    }

    /** Takes the digits after a point as microseconds, and drops those past the sixth. */
    long micros() {
        long micros = number(0, 6) * Int128.powerOfTen(6 - digitsRead);
        while (atDigit()) {
            at++;
        }
        return micros;
    }

    /** Whether the rest is no number at first sight, which spares a library's parser the cost of an exception. */
    boolean atOtherThanNumber() {
        return at == end || (data[at] >= 0 && !isDigit(data[at]) && "+-.".indexOf(data[at]) < 0);
    }

    String rest() {
        return new String(data, at, end - at, StandardCharsets.UTF_8);
    }

    private static boolean isDigit(byte unit) {
        return (char) (unit - '0') < 10;
    }

    private static boolean isBlank(byte unit) {
        return (unit >= 0 && unit <= ' ') || unit == 0x7F;
    }
}
