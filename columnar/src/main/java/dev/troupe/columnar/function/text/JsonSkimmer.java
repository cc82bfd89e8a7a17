package dev.troupe.columnar.function.text;

import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Needle;
import dev.troupe.columnar.function.kernel.Text;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of a path that names one value. It checks a document where it lies, and makes no objects. It gives up on
 * all that needs a parser: text that is not strict JSON, and a value that is not spelt as it is returned.
 */
final class JsonSkimmer {
    private static final int GIVEN_UP = -1;

    /** The step of a value that the path does not lead through. */
    private static final int ASIDE = -1;

    private static final int DEEPEST = 64;
    private static final int LONGEST_NUMBER = 100;
    private static final byte[] TRUE = Text.of("true").data();
    private static final byte[] FALSE = Text.of("false").data();
    private static final byte[] NULL = Text.of("null").data();

    /** A double has no shorter form than a number with so many characters, its point among them. */
    private static final int EXACT_LENGTH = 16;

    /** Java writes a double with an exponent if it has more digits before its point. */
    private static final int WHOLE_DIGITS = 7;

    // For each step, a member's name or else an element's index.
    private final @Nullable Needle[] names;
    private final int[] indexes;

    private final boolean takesLast;

    private byte[] data = {};
    private int end;
    private boolean escaped;
    private int foundStart;
    private int foundEnd;

    /** With {@code takesLast}, a member that repeats a name replaces the earlier one. */
    JsonSkimmer(@Nullable Needle[] names, int[] indexes, boolean takesLast) {
        this.names = names;
        this.indexes = indexes;
        this.takesLast = takesLast;
    }

    /** Sets the row's result from the document that is its first argument, unless it gives up. */
    boolean select(Cursor row) {
        Text text = row.text(0);
        data = text.data();
        end = text.end();
        foundStart = -1;
        int start = skipSpace(text.start());
        if ((peek(start) != '{' && peek(start) != '[') || value(start, 0, 0) == GIVEN_UP) {
            return false;
        }
        if (foundStart < 0) {
            row.setNull();
        } else {
            row.append(data, foundStart, foundEnd).end();
        }
        return true;
    }

    /** Like the methods below, it returns the position after what it has read. */
    private int value(int at, int step, int depth) {
        if (depth > DEEPEST) {
            return GIVEN_UP;
        }
        if (step == names.length) {
            return found(at);
        }
        return switch (peek(at)) {
            case '{' -> members(at, step, depth + 1);
            case '[' -> elements(at, step, depth + 1);
            default -> scalar(at);
        };
    }

    private int members(int start, int step, int depth) {
        Needle name = step == ASIDE ? null : names[step];
        int at = skipSpace(start + 1);
        if (peek(at) == '}') {
            return at + 1;
        }
        while (peek(at) == '"') {
            int nameEnd = string(at);
            if (nameEnd == GIVEN_UP || (escaped && name != null)) {
                break;
            }
            boolean wanted = name != null && (takesLast || foundStart < 0) && name.isAll(data, at + 1, nameEnd - 1);
            at = skipSpace(nameEnd);
            if (peek(at) != ':') {
                break;
            }
            at = skipSpace(at + 1);
            at = skipSpace(value(at, wanted && peek(at) != 'n' ? step + 1 : ASIDE, depth));
            if (peek(at) != ',') {
                return peek(at) == '}' ? at + 1 : GIVEN_UP;
            }
            at = skipSpace(at + 1);
        }
        return GIVEN_UP;
    }

    private int elements(int start, int step, int depth) {
        int wanted = step == ASIDE || names[step] != null ? -1 : indexes[step];
        int at = skipSpace(start + 1);
        if (peek(at) == ']') {
            return at + 1;
        }
        for (int index = 0; ; index++) {
            at = skipSpace(value(at, index == wanted ? step + 1 : ASIDE, depth));
            if (peek(at) != ',') {
                return peek(at) == ']' ? at + 1 : GIVEN_UP;
            }
            at = skipSpace(at + 1);
        }
    }

    private int found(int at) {
        int after = scalar(at);
        if (after == GIVEN_UP) {
            return GIVEN_UP;
        }
        boolean quoted = data[at] == '"';
        foundStart = quoted ? at + 1 : at;
        foundEnd = quoted ? after - 1 : after;
        return (quoted ? !escaped : data[at] > '9' || trimNumber()) ? after : GIVEN_UP;
    }

    /** Makes the number that was found what Java would write for it, if that only takes dropping zeros from its end. */
    private boolean trimNumber() {
        int first = data[foundStart] == '-' ? foundStart + 1 : foundStart;
        int point = digits(first);
        if (point == foundEnd) {
            return first == foundStart || data[first] != '0';
        }
        if (data[point] != '.' || digits(point + 1) != foundEnd) {
            return false;
        }
        while (foundEnd > point + 2 && data[foundEnd - 1] == '0') {
            foundEnd--;
        }
        boolean tiny = data[first] == '0'
                && foundEnd > point + 4
                && data[point + 1] == '0'
                && data[point + 2] == '0'
                && data[point + 3] == '0';
        return !tiny && point - first <= WHOLE_DIGITS && foundEnd - first <= EXACT_LENGTH;
    }

    private int scalar(int at) {
        return switch (peek(at)) {
            case '"' -> string(at);
            case 't' -> word(at, TRUE);
            case 'f' -> word(at, FALSE);
            case 'n' -> word(at, NULL);
            default -> number(at);
        };
    }

    private int word(int at, byte[] word) {
        int after = at + word.length;
        return after <= end && Arrays.equals(data, at, after, word, 0, word.length) ? after : GIVEN_UP;
    }

    private int number(int start) {
        int at = peek(start) == '-' ? start + 1 : start;
        at = peek(at) == '0' ? at + 1 : digits(at);
        at = peek(at) == '.' ? digits(at + 1) : at;
        if ((peek(at) | 0x20) == 'e') {
            at = digits(peek(at + 1) == '+' || peek(at + 1) == '-' ? at + 2 : at + 1);
        }
        return at - start > LONGEST_NUMBER ? GIVEN_UP : at;
    }

    private int digits(int start) {
        int at = start;
        while (peek(at) >= '0' && peek(at) <= '9') {
            at++;
        }
        return at == start ? GIVEN_UP : at;
    }

    private int string(int start) {
        escaped = false;
        int at = start + 1;
        while (at >= 0 && at < end) {
            byte unit = data[at];
            if (unit == '"') {
                return at + 1;
            }
            at = unit == '\\' ? escape(at + 1) : unit < 0 ? character(at) : at + 1;
        }
        return GIVEN_UP;
    }

    private int escape(int at) {
        escaped = true;
        if (peek(at) != 'u') {
            return "\"\\/bfnrt".indexOf(peek(at)) < 0 ? GIVEN_UP : at + 1;
        }
        for (int digit = 1; digit <= 4; digit++) {
            if (!HexFormat.isHexDigit(peek(at + digit))) {
                return GIVEN_UP;
            }
        }
        // The parser knows which surrogates may stand alone.
        return (data[at + 1] | 0x20) == 'd' ? GIVEN_UP : at + 5;
    }

    /** A well-formed character of several bytes. */
    private int character(int at) {
        int length = Integer.numberOfLeadingZeros(~data[at] << 24);
        int character = data[at] & (0x7F >> length);
        for (int i = 1; i < length; i++) {
            if ((peek(at + i) & 0xC0) != 0x80) {
                return GIVEN_UP;
            }
            character = (character << 6) | (data[at + i] & 0x3F);
        }
        boolean valid = switch (length) {
            case 2 -> character >= 0x80;
            case 3 -> character >= 0x800 && !Character.isSurrogate((char) character);
            default -> length == 4 && Character.isSupplementaryCodePoint(character);
        };
        return valid ? at + length : GIVEN_UP;
    }

    private int skipSpace(int start) {
        int at = start;
        for (int unit = peek(at);
                unit <= ' ' && (unit == ' ' || unit == '\n' || unit == '\r' || unit == '\t');
                unit = peek(at)) {
            at++;
        }
        return at;
    }

    /** Zero, which no rule takes, past the end and after giving up. */
    private int peek(int at) {
        return at >= 0 && at < end ? data[at] : 0;
    }
}
