package dev.troupe.columnar.function.number;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.columnar.function.Definition.operator;
import static dev.troupe.types.Primitive.BIGINT;
import static dev.troupe.types.Primitive.BOOLEAN;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TINYINT;
import static dev.troupe.types.Primitive.VOID;

import dev.troupe.ErrorCode;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.types.DataType;
import java.util.List;
import java.util.Locale;

/** Functions of the bits and the digits of integers. */
public final class BitFunctions {
    private static final long BITMAP_BITS = 32_768;

    private BitFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                bitwise("&(a, b)", "a & b", "The bits that are set in both.")
                        .rows(row -> row.set(row.integer(0) & row.integer(1))),
                bitwise("|(a, b)", "a | b", "The bits that are set in either.")
                        .rows(row -> row.set(row.integer(0) | row.integer(1))),
                bitwise("^(a, b)", "a ^ b", "The bits that are set in just one.")
                        .rows(row -> row.set(row.integer(0) ^ row.integer(1))),
                bitwise("~(a)", "~a", "The integer with every bit flipped.").longs(value -> ~value),
                shift("shiftleft(x, bits)", "The bits moved to the left.")
                        .alias("<<")
                        .rowsFor(call -> call.type() == INT
                                ? row -> row.set((long) ((int) row.integer(0) << row.integer(1)))
                                : row -> row.set(row.integer(0) << row.integer(1))),
                shift("shiftright(x, bits)", "The bits moved to the right, keeping the sign.")
                        .alias(">>")
                        .rowsFor(call -> call.type() == INT
                                ? row -> row.set((int) row.integer(0) >> row.integer(1))
                                : row -> row.set(row.integer(0) >> row.integer(1))),
                shift("shiftrightunsigned(x, bits)", "The bits moved to the right, with zeros coming in.")
                        .alias(">>>")
                        .rowsFor(call -> call.type() == INT
                                ? row -> row.set((int) row.integer(0) >>> row.integer(1))
                                : row -> row.set(row.integer(0) >>> row.integer(1))),
                function(
                                "bit_count(x)",
                                "The number of bits that are set in a boolean, or in an integer widened to 64 bits.")
                        .binds(arguments -> arguments.call(
                                INT, List.of(arguments.type(0) == BOOLEAN ? arguments.get(0) : integer(arguments))))
                        .longs(Long::bitCount),
                function("bit_get(x, position)", "The bit at a position, counted from 0 on the right.")
                        .alias("getbit")
                        .canFail()
                        .binds(arguments -> arguments.call(TINYINT, List.of(integer(arguments), arguments.as(1, INT))))
                        .rowsFor(BitFunctions::bit),
                function("bitmap_bucket_number(x)", "Which bitmap of 32,768 bits an integer belongs to.")
                        .takes(BIGINT)
                        .returns(BIGINT)
                        .longs(value -> value > 0 ? 1 + (value - 1) / BITMAP_BITS : value / BITMAP_BITS),
                function("bitmap_bit_position(x)", "The position of an integer within its bitmap.")
                        .takes(BIGINT)
                        .returns(BIGINT)
                        .longs(value -> (value > 0 ? value - 1 : -value) % BITMAP_BITS),
                function("bin(x)", "The integer in binary digits.")
                        .takes(BIGINT)
                        .returns(STRING)
                        .rows(row -> setDigits(row, row.integer(0), 1)),
                function(
                                "conv(digits, from, to)",
                                "A number of 64 bits written in another base, from 2 to 36; signed if that is negative.")
                        .takes(STRING, INT)
                        .returns(STRING)
                        .makesNulls()
                        .canFail()
                        .rows(BitFunctions::convert));
    }

    /** Sets the unsigned digits of a value, in the base that has so many bits for each. */
    public static void setDigits(Cursor row, long value, int bits) {
        int length = Math.max(1, Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(value), bits));
        int last = row.extend(length) + length - 1;
        for (int i = 0; i < length; i++) {
            int digit = (int) (value >>> (i * bits)) & ((1 << bits) - 1);
            row.buffer()[last - i] = (byte) (digit < 10 ? '0' + digit : 'A' + digit - 10);
        }
        row.end();
    }

    private static Definition bitwise(String form, String usage, String description) {
        return operator(form, usage, description).binds(arguments -> {
            DataType type = arguments.commonType() == VOID ? INT : arguments.commonType();
            if (!type.isIntegral()) {
                throw arguments.mismatch();
            }
            return arguments.call(type, arguments.allAs(type));
        });
    }

    private static Definition shift(String usage, String description) {
        return function(usage, description).binds(arguments -> {
            DataType type = arguments.type(0) == BIGINT ? BIGINT : INT;
            return arguments.call(type, arguments.as(List.of(type, INT)));
        });
    }

    private static Expression integer(Arguments arguments) {
        if (!arguments.type(0).isIntegral() && arguments.type(0) != VOID) {
            throw arguments.mismatch();
        }
        return arguments.type(0) == VOID ? arguments.as(0, INT) : arguments.get(0);
    }

    private static RowFunction bit(Call call) {
        int width = Long.bitCount(Limits.largest(call.arguments().getFirst().type())) + 1;
        return row -> {
            if (row.integer(1) < 0 || row.integer(1) >= width) {
                row.reject(ErrorCode.INVALID_PARAMETER_VALUE, "asks for a bit outside 0 to " + (width - 1));
            } else {
                row.set((row.integer(0) >> row.integer(1)) & 1);
            }
        };
    }

    /** Reads as far as the digits are valid. */
    private static void convert(Cursor row) {
        String digits = row.text(0).toString().replaceAll("^ +", "");
        long from = row.integer(1);
        long to = Math.abs(row.integer(2));
        if (digits.isEmpty() || Math.min(from, to) < Character.MIN_RADIX || Math.max(from, to) > Character.MAX_RADIX) {
            row.setNull();
            return;
        }
        int start = digits.startsWith("-") ? 1 : 0;
        int end = start;
        while (end < digits.length()
                && digits.charAt(end) < 0x80
                && Character.digit(digits.charAt(end), (int) from) >= 0) {
            end++;
        }
        try {
            long value = end == start ? 0 : Long.parseUnsignedLong(digits, start, end, (int) from);
            boolean negative = start == 1;
            String text = row.integer(2) > 0
                    ? Long.toUnsignedString(!negative ? value : value < 0 ? -1 : -value, (int) to)
                    : (negative || value < 0 ? "-" : "") + Long.toUnsignedString(value < 0 ? -value : value, (int) to);
            row.set(text.toUpperCase(Locale.ROOT));
        } catch (NumberFormatException _) {
            row.reject(ErrorCode.ARITHMETIC_OVERFLOW, "does not fit in 64 bits");
        }
    }
}
