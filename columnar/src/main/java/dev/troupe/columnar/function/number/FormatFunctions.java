package dev.troupe.columnar.function.number;

import static dev.troupe.columnar.function.Definition.function;
import static dev.troupe.types.Primitive.BINARY;
import static dev.troupe.types.Primitive.BOOLEAN;
import static dev.troupe.types.Primitive.INT;
import static dev.troupe.types.Primitive.STRING;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.Arguments;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.DecimalTypes;
import dev.troupe.columnar.function.Definition;
import dev.troupe.columnar.function.kernel.Cursor;
import dev.troupe.columnar.function.kernel.Limits;
import dev.troupe.columnar.function.kernel.Prepared;
import dev.troupe.columnar.function.kernel.RowFunction;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Functions that write values as text, and read numbers, in a given format. */
public final class FormatFunctions {
    private FormatFunctions() {}

    public static List<Definition> definitions() {
        return List.of(
                function(
                                "format_number(x, format)",
                                "The number with commas between thousands and so many digits after the point, or by a pattern of DecimalFormat.")
                        .makesNulls()
                        .binds(arguments -> arguments.callPrepared(
                                STRING,
                                List.of(
                                        arguments.number(0),
                                        arguments.as(1, arguments.type(1) == STRING ? STRING : INT)),
                                1))
                        .rowsFor(FormatFunctions::formatNumber),
                function("format_string(format[, x, ...])", "The arguments written by a format of java.util.Formatter.")
                        .alias("printf")
                        .seesNulls()
                        .canFail()
                        .binds(arguments -> arguments.call(
                                STRING,
                                Stream.concat(
                                                Stream.of(arguments.as(0, STRING)),
                                                arguments.values().stream().skip(1))
                                        .toList()))
                        .rowsFor(FormatFunctions::formatString),
                function(
                                "to_char(x, format)",
                                "A number written by a picture such as '$99,990.00', a date or timestamp by a pattern, or bytes as 'hex', 'base64' or 'utf-8'.")
                        .alias("to_varchar")
                        .binds(FormatFunctions::bindToChar)
                        .rowsFor(call -> {
                            Prepared<NumberPicture> picture = new Prepared<>(call, 1, NumberPicture::new);
                            return row -> row.set(picture.of(row).write(row.decimal(0)));
                        }),
                function(
                                "to_number(text, picture)",
                                "The decimal that the text shows by a picture such as '$99,990.00'.")
                        .canFail()
                        .binds(arguments -> arguments.constant(1, STRING) instanceof Bytes picture
                                ? arguments.call(
                                        new NumberPicture(picture.toString()).type(),
                                        List.of(arguments.as(0, STRING), new Literal(picture, STRING)))
                                : Literal.nullOf(new DecimalType(10, 0)))
                        .rowsFor(FormatFunctions::toNumber),
                function("try_to_number(text, picture)", "As to_number, but NULL if the text does not fit the picture.")
                        .attempts("to_number"));
    }

    private static RowFunction formatNumber(Call call) {
        DataType type = call.arguments().getFirst().type();
        Function<Cursor, Object> number = row -> type.isFloatingPoint()
                ? (Object) row.real(0)
                : type.isIntegral() ? (Object) row.integer(0) : row.decimal(0);
        if (call.arguments().get(1).type() == STRING) {
            Prepared<DecimalFormat> format = new Prepared<>(call, 1, FormatFunctions::decimalFormat);
            return row -> row.set(format.of(row).format(number.apply(row)));
        }
        DecimalFormat format = decimalFormat("");
        return row -> {
            int digits = (int) row.integer(1);
            if (digits < 0) {
                row.setNull();
                return;
            }
            Limits.checkedTextBytes(digits, call);
            format.setMaximumFractionDigits(digits);
            format.setMinimumFractionDigits(digits);
            row.set(format.format(number.apply(row)));
        };
    }

    private static DecimalFormat decimalFormat(String pattern) {
        try {
            return new DecimalFormat(
                    pattern.isEmpty() ? "#,##0" : pattern, DecimalFormatSymbols.getInstance(Locale.US));
        } catch (IllegalArgumentException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_FORMAT, "'" + pattern + "' is not a pattern of a number.", Origin.UNKNOWN, e);
        }
    }

    private static RowFunction formatString(Call call) {
        return row -> {
            if (row.isNull(0)) {
                row.setNull();
                return;
            }
            @Nullable Object[] values = new Object[row.arguments() - 1];
            for (int i = 0; i < values.length; i++) {
                DataType type = call.arguments().get(i + 1).type();
                // As in Spark, dates, timestamps and intervals are the numbers that they are kept as.
                boolean raw = Lane.of(type) == Lane.LONG && !type.isNumeric() && type != BOOLEAN;
                values[i] = raw ? row.value(i + 1) : Values.toExternal(row.value(i + 1), type);
            }
            try {
                row.set(String.format(Locale.US, row.text(0).toString(), values));
            } catch (IllegalFormatException e) {
                row.reject(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "has a format that does not fit its arguments: " + e.getMessage());
            }
        };
    }

    private static Expression bindToChar(Arguments arguments) {
        DataType type = arguments.type(0);
        Expression value = arguments.get(0);
        if (Coercion.isDatetime(type)) {
            return arguments.bind("date_format", value, arguments.get(1));
        }
        Literal format = new Literal(arguments.constant(1, STRING), STRING);
        if (type == BINARY) {
            return switch (String.valueOf(format.value())
                    .toLowerCase(Locale.ROOT)
                    .strip()) {
                case "hex" -> arguments.bind("hex", value);
                case "base64" -> arguments.bind("base64", value);
                case "utf-8" -> arguments.bind("decode", value, format);
                default -> throw arguments.invalid("Bytes are written as 'hex', 'base64' or 'utf-8'.");
            };
        }
        DecimalType exact = type.isNumeric() ? DecimalTypes.holding(type) : new DecimalType(38, 18);
        return arguments.callPrepared(STRING, List.of(arguments.as(0, exact), format), 1);
    }

    private static RowFunction toNumber(Call call) {
        Prepared<NumberPicture> picture = new Prepared<>(call, 1, NumberPicture::new);
        return row -> {
            BigDecimal number = picture.of(row).read(row.text(0).toString());
            if (number == null) {
                row.reject(ErrorCode.INVALID_FORMAT, "fails, because the text does not fit the picture");
            } else {
                row.set(number);
            }
        };
    }
}
