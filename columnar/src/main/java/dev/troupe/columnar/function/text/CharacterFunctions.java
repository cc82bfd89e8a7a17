package dev.troupe.columnar.function.text;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.BOOLEAN;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.function.kernel.Text;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.types.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Functions that go through a text character by character. */
public final class CharacterFunctions {
    /** The Soundex digit of each letter from A on: 0 for a vowel, and 7 for H and W, which separate nothing. */
    private static final String SOUNDEX = "01230127022455012623017202";

    private static final int SOUNDEX_LENGTH = 4;
    private static final List<Literal> MASKS =
            List.of(Literal.of("X"), Literal.of("x"), Literal.of("n"), Literal.nullOf(STRING));

    private CharacterFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function("ascii(text)", "The code point of the first character, or 0.")
                        .takes(STRING)
                        .returns(INT)
                        .rows(row -> row.set(
                                row.text(0).byteLength() == 0
                                        ? 0
                                        : row.text(0).codePointAt(row.text(0).start()))),
                function("chr(n)", "The character whose code is n modulo 256; empty if n is negative.")
                        .alias("char")
                        .takes(BIGINT)
                        .returns(STRING)
                        .rows(row ->
                                (row.integer(0) < 0 ? row : row.appendCodePoint((int) row.integer(0) & 0xFF)).end()),
                function("bit_length(text)", "The number of bits.")
                        .binds(arguments -> arguments.bind(
                                "*", arguments.bind("octet_length", arguments.get(0)), new Literal(8L, INT))),
                function(
                                "initcap(text)",
                                "The text with the first letter of each word in upper case, and the others in lower.")
                        .takes(STRING)
                        .returns(STRING)
                        .rows(CharacterFunctions::capitalize),
                function(
                                "translate(text, from, to)",
                                "The text with each character of from replaced by that of to at the same position, or dropped.")
                        .takes(STRING)
                        .returns(STRING)
                        .rowsFor(CharacterFunctions::translation),
                function(
                                "mask(text[, upper[, lower[, digit[, other]]]])",
                                "The text with upper case as X, lower case as x and digits as n, or as these characters; NULL keeps a kind.")
                        .seesNulls()
                        .binds(CharacterFunctions::bindMask)
                        .rows(CharacterFunctions::mask),
                function("quote(text)", "The text between single quotes, with a backslash before each of its own.")
                        .binds(arguments -> arguments.bind(
                                "concat",
                                Literal.of("'"),
                                arguments.bind("replace", arguments.get(0), Literal.of("'"), Literal.of("\\'")),
                                Literal.of("'"))),
                function("soundex(text)", "The Soundex code of an English name.")
                        .takes(STRING)
                        .returns(STRING)
                        .rows(CharacterFunctions::soundex),
                function(
                                "levenshtein(a, b[, most])",
                                "The fewest characters to insert, delete or change to make a into b; -1 if more than most.")
                        .takes(STRING, STRING, INT)
                        .returns(INT)
                        .rowsFor(_ -> new EditDistance()),
                function("luhn_check(digits)", "Whether the text is digits with a correct Luhn checksum.")
                        .takes(STRING)
                        .returns(BOOLEAN)
                        .kernel(_ -> Kernel.texts(CharacterFunctions::passesLuhn)),
                function("is_valid_utf8(text)", "Whether the bytes are well-formed UTF-8.")
                        .takes(STRING)
                        .returns(BOOLEAN)
                        .rows(row -> row.set(isValid(row.text(0)))),
                function("make_valid_utf8(text)", "The text with U+FFFD for whatever is not well-formed UTF-8.")
                        .takes(STRING)
                        .returns(STRING)
                        .rows(row -> row.set(row.text(0).toString())),
                function("validate_utf8(text)", "The text, or an error unless it is well-formed UTF-8.")
                        .takes(STRING)
                        .returns(STRING)
                        .canFail()
                        .rows(row -> {
                            if (isValid(row.text(0))) {
                                row.slice(row.text(0).start(), row.text(0).end());
                            } else {
                                row.reject(ErrorCode.CONVERSION_INVALID_INPUT, "is not well-formed UTF-8");
                            }
                        }),
                function("try_validate_utf8(text)", "The text, or NULL unless it is well-formed UTF-8.")
                        .attempts("validate_utf8"));
    }

    /** Sets the characters of the first argument in reverse order. */
    public static void reverse(Cursor row) {
        Text text = row.text(0);
        for (int end = text.end(); end > text.start(); end = text.previous(end)) {
            row.append(text.data(), text.previous(end), end);
        }
        row.end();
    }

    private static void capitalize(Cursor row) {
        Text text = row.text(0).isAscii()
                ? row.text(0)
                : Text.of(row.text(0).toString().toLowerCase(Locale.ROOT));
        int before = ' ';
        for (int at = text.start(); at < text.end(); at = text.next(at)) {
            int character = text.codePointAt(at);
            row.appendCodePoint(before == ' ' ? Character.toTitleCase(character) : Character.toLowerCase(character));
            before = character;
        }
        row.end();
    }

    /** Constants in ASCII make a table of bytes. */
    private static RowFunction translation(Call call) {
        if (!(call.arguments().get(1) instanceof Literal(Bytes from, DataType _)
                && call.arguments().get(2) instanceof Literal(Bytes to, DataType _)
                && Text.of(from.toString() + to).isAscii())) {
            return CharacterFunctions::translate;
        }
        int[] table = IntStream.range(0, 1 << Byte.SIZE).toArray();
        for (int i = from.array().length - 1; i >= 0; i--) {
            table[from.array()[i]] = i < to.array().length ? to.array()[i] : -1;
        }
        return row -> {
            Text text = row.text(0);
            int length = 0;
            for (int at = text.start(); at < text.end(); at++) {
                length += ~table[text.data()[at] & 0xFF] >>> 31;
            }
            int written = row.extend(length);
            for (int at = text.start(), end = written + length; written < end; at++) {
                int unit = table[text.data()[at] & 0xFF];
                row.buffer()[written] = (byte) unit;
                written += ~unit >>> 31;
            }
            row.end();
        };
    }

    private static void translate(Cursor row) {
        Text text = row.text(0);
        Text from = row.text(1);
        Text to = row.text(2);
        for (int at = text.start(); at < text.end(); at = text.next(at)) {
            int found = text.data()[at] >= 0
                    ? from.indexOf(text.data()[at], from.start())
                    : from.find(text.data(), at, text.next(at));
            if (found < 0) {
                row.append(text.data(), at, text.next(at));
            } else {
                int start = to.skip(to.start(), from.charactersBefore(found));
                row.append(to.data(), start, to.skip(start, 1));
            }
        }
        row.end();
    }

    private static Expression bindMask(Arguments arguments) {
        List<Expression> operands = new ArrayList<>(List.of(arguments.as(0, STRING)));
        for (int i = 1; i <= MASKS.size(); i++) {
            Literal mask = i < arguments.size() ? new Literal(arguments.constant(i, STRING), STRING) : MASKS.get(i - 1);
            if (mask.value() != null && mask.value().toString().length() != 1) {
                throw arguments.invalid("Each mask is one character, or NULL.");
            }
            operands.add(mask);
        }
        return arguments.call(STRING, List.copyOf(operands));
    }

    private static void mask(Cursor row) {
        if (row.isNull(0)) {
            row.setNull();
            return;
        }
        Text text = row.text(0);
        for (int at = text.start(); at < text.end(); at = text.next(at)) {
            int mask = switch (Character.getType(text.codePointAt(at))) {
                case Character.UPPERCASE_LETTER -> 1;
                case Character.LOWERCASE_LETTER -> 2;
                case Character.DECIMAL_DIGIT_NUMBER -> 3;
                default -> 4;
            };
            if (row.isNull(mask)) {
                row.append(text.data(), at, text.next(at));
            } else {
                row.append(row.text(mask));
            }
        }
        row.end();
    }

    private static void soundex(Cursor row) {
        Text text = row.text(0);
        if (text.byteLength() == 0 || letter(text.data()[text.start()]) < 0) {
            row.append(text).end();
            return;
        }
        int first = letter(text.data()[text.start()]);
        row.appendCodePoint('A' + first);
        int length = 1;
        char last = SOUNDEX.charAt(first);
        for (int at = text.start() + 1; at < text.end() && length < SOUNDEX_LENGTH; at++) {
            int letter = letter(text.data()[at]);
            char code = letter < 0 ? '0' : SOUNDEX.charAt(letter);
            if (code != '7' && code != '0' && code != last) {
                row.appendCodePoint(code);
                length++;
            }
            last = code == '7' ? last : code;
        }
        for (; length < SOUNDEX_LENGTH; length++) {
            row.appendCodePoint('0');
        }
        row.end();
    }

    /** The position in the alphabet from 0, or -1. */
    private static int letter(byte unit) {
        int position = (unit | 0x20) - 'a';
        return position >= 0 && position < SOUNDEX.length() ? position : -1;
    }

    private static boolean passesLuhn(byte[] data, int start, int end) {
        long sum = 0;
        for (int at = start; at < end; at++) {
            int digit = data[at] - '0';
            if (digit < 0 || digit > 9) {
                return false;
            }
            sum += (end - at) % 2 == 1 ? digit : 2 * digit % 10 + digit / 5;
        }
        return start < end && sum % 10 == 0;
    }

    /** Decoding replaces what is malformed, so only well-formed text comes back as it was. */
    private static boolean isValid(Text text) {
        return text.isAscii() || text.compare(Text.of(text.toString())) == 0;
    }
}
