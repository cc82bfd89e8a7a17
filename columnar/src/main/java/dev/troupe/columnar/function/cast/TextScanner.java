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

    /** Takes a sign if there is one, and says whether it was a minus. */
    boolean minus() {
        return !take('+') && take('-');
    }

    boolean atDigit() {
        return at < end && data[at] >= '0' && data[at] <= '9';
    }

    int digit() {
        return data[at++] - '0';
    }

    /** Takes a number of {@code fewest} to {@code most} digits, at most 18; -1 if there are too few. */
    long number(int fewest, int most) {
        long value = 0;
        for (digitsRead = 0; digitsRead < most && atDigit(); digitsRead++) {
            value = value * 10 + digit();
        }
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

    String rest() {
        return new String(data, at, end - at, StandardCharsets.UTF_8);
    }

    private static boolean isBlank(byte unit) {
        return (unit >= 0 && unit <= ' ') || unit == 0x7F;
    }
}
