package dev.troupe.columnar.function;

import static dev.troupe.types.Primitive.DATE;
import static dev.troupe.types.Primitive.STRING;
import static dev.troupe.types.Primitive.TIMESTAMP;

import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.kernel.WallClock;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.DataType;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The words that stand for a date or a timestamp in a constant: epoch, now, today, yesterday and tomorrow. */
final class NamedTimes {
    private static final Pattern FORM =
            Pattern.compile("(?i)\\s*(?:(now)|(epoch|today|yesterday|tomorrow)(?:\\s+(\\S+))?)\\s*");

    private NamedTimes() {}

    /** What a value names, as a date or a timestamp; empty unless it is such a constant. A zone after the word changes nothing. */
    static Optional<Expression> of(Expression value, DataType wanted, CallContext context) {
        if (!(value instanceof Literal(Bytes text, DataType type) && type == STRING && Coercion.isDatetime(wanted))) {
            return Optional.empty();
        }
        Matcher form = FORM.matcher(text.toString());
        if (!form.matches() || (form.group(3) != null && !isZone(form.group(3)))) {
            return Optional.empty();
        }
        LocalDate today = LocalDate.ofInstant(context.now(), context.zone());
        return Optional.of(
                switch (Objects.requireNonNullElse(form.group(1), form.group(2)).toLowerCase(Locale.ROOT)) {
                    case "now" -> new Literal(Values.fromExternal(context.now(), TIMESTAMP), TIMESTAMP);
                    case "epoch" -> new Literal(0L, wanted);
                    case "yesterday" -> new Literal(today.toEpochDay() - 1, DATE);
                    case "tomorrow" -> new Literal(today.toEpochDay() + 1, DATE);
                    default -> new Literal(today.toEpochDay(), DATE);
                });
    }

    private static boolean isZone(String name) {
        try {
            WallClock.zoneNamed(name);
            return true;
        } catch (DateTimeException _) {
            return false;
        }
    }
}
