package dev.troupe.optimizer.sql;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.AmountContext;
import dev.troupe.optimizer.sql.grammar.SqlGrammar.IntervalContext;
import dev.troupe.syntax.Expr.Literal;
import dev.troupe.types.IntervalType;
import dev.troupe.types.IntervalType.Unit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Reads interval literals: {@code INTERVAL '1-2' YEAR TO MONTH}, {@code INTERVAL 1 day 2 hours}, {@code INTERVAL '1 day'}. */
final class Intervals {
    private static final Pattern WHOLE = Pattern.compile("[+-]?\\d{1,20}");
    private static final Pattern FRACTIONAL = Pattern.compile("[+-]?(\\d{1,20}(\\.\\d{0,9})?|\\.\\d{1,9})");

    /** What amounts are counted in: the field of the type that it falls under, and its months or microseconds. */
    private enum Measure {
        YEAR(Unit.YEAR, 12),
        MONTH(Unit.MONTH, 1),
        WEEK(Unit.DAY, 604_800_000_000L),
        DAY(Unit.DAY, 86_400_000_000L),
        HOUR(Unit.HOUR, 3_600_000_000L),
        MINUTE(Unit.MINUTE, 60_000_000),
        SECOND(Unit.SECOND, 1_000_000),
        MILLISECOND(Unit.SECOND, 1_000),
        MICROSECOND(Unit.SECOND, 1);

        private final Unit unit;
        private final BigDecimal size;

        Measure(Unit unit, long size) {
            this.unit = unit;
            this.size = BigDecimal.valueOf(size);
        }

        static Measure named(String word) {
            return Arrays.stream(values())
                    .filter(measure -> word.equalsIgnoreCase(measure.name()) || word.equalsIgnoreCase(measure + "S"))
                    .findFirst()
                    .orElseThrow(() -> invalid("'" + word + "' is not a unit of time."));
        }

        static Measure of(Unit unit) {
            return valueOf(unit.name());
        }

        BigDecimal times(String amount) {
            if (!(this == SECOND ? FRACTIONAL : WHOLE).matcher(amount).matches()) {
                throw invalid("'%s' is not a number of %ss.".formatted(amount, name().toLowerCase(Locale.ROOT)));
            }
            return new BigDecimal(amount).multiply(size);
        }
    }

    private Intervals() {}

    static Literal literal(IntervalContext interval, Source source) {
        try {
            List<TerminalNode> units = interval.TIME_UNIT();
            if (interval.TO() != null) {
                IntervalType type = type(units.get(0).getText(), units.get(1).getText());
                return fields(amount(interval.amount(0)), type);
            }
            if (interval.STRING() != null) {
                return amounts(Literals.string(interval.STRING().getText()));
            }
            List<AmountContext> amounts = interval.amount();
            return sum(IntStream.range(0, units.size())
                    .boxed()
                    .flatMap(i -> Stream.of(amount(amounts.get(i)), units.get(i).getText()))
                    .toList());
        } catch (TroupeException e) {
            throw e.at(source.origin(interval));
        }
    }

    /** Reads text such as {@code 1 day 2 hours}. */
    static Literal amounts(String text) {
        return sum(List.of(text.strip()
                .replaceFirst("(?i)^interval\\s+", "")
                .replaceAll("([+-])\\s+", "$1")
                .split("\\s+", -1)));
    }

    static IntervalType type(String from, String to) {
        Measure start = Measure.named(from);
        Measure end = Measure.named(to);
        if (start != Measure.of(start.unit) || end != Measure.of(end.unit) || start.compareTo(end) > 0) {
            throw invalid("An interval runs from a larger to a smaller of YEAR, MONTH, DAY, HOUR, MINUTE and SECOND.");
        }
        return type(start.unit, end.unit);
    }

    private static IntervalType type(Unit start, Unit end) {
        IntervalType type = new IntervalType(start, end);
        if (type.isYearMonth() && end.compareTo(Unit.MONTH) > 0) {
            throw invalid("An interval cannot mix years or months with days or less.");
        }
        return type;
    }

    /** The amount's text, with the sign before it and the sign inside its quotes made into one. */
    private static String amount(AmountContext amount) {
        String text = amount.STRING() == null
                ? amount.NUMBER().getText()
                : Literals.string(amount.STRING().getText()).strip().replaceFirst("^([+-])\\s+", "$1");
        if (amount.MINUS() == null) {
            return text;
        }
        return text.startsWith("-") ? "+" + text.substring(1) : "-" + text.substring(text.startsWith("+") ? 1 : 0);
    }

    /** Adds up words that are by turns an amount and its unit. */
    private static Literal sum(List<String> words) {
        if (words.size() % 2 != 0) {
            throw invalid("Each amount of an interval needs a unit, as in '1 day 2 hours'.");
        }
        BigDecimal total = BigDecimal.ZERO;
        TreeSet<Unit> units = new TreeSet<>();
        for (int i = 0; i < words.size(); i += 2) {
            Measure measure = Measure.named(words.get(i + 1));
            total = total.add(measure.times(words.get(i)).setScale(0, RoundingMode.DOWN));
            units.add(measure.unit);
        }
        return literal(total, type(units.first(), units.last()));
    }

    /** Reads the standard form, such as {@code -1 02:03:04.5}, in which only the first field is unbounded. */
    private static Literal fields(String text, IntervalType type) {
        List<Unit> units = List.copyOf(EnumSet.range(type.start(), type.end()));
        StringBuilder format = new StringBuilder("([+-]?)");
        for (Unit unit : units) {
            format.append(unit == type.start() ? "" : unit == Unit.MONTH ? "-" : unit == Unit.HOUR ? " " : ":")
                    .append(unit == Unit.SECOND ? "(\\d+(?:\\.\\d+)?)" : "(\\d+)");
        }
        Matcher fields = Pattern.compile(format.toString()).matcher(text);
        if (!fields.matches()) {
            throw invalid("'" + text + "' does not have the form of an " + type.sql() + ".");
        }
        BigDecimal total = BigDecimal.ZERO;
        for (int i = 0; i < units.size(); i++) {
            BigDecimal field = Measure.of(units.get(i)).times(fields.group(i + 2));
            if (i > 0 && field.compareTo(Measure.of(units.get(i - 1)).size) >= 0) {
                throw invalid("The " + units.get(i) + " field of '" + text + "' is out of range.");
            }
            total = total.add(field);
        }
        return literal(fields.group(1).equals("-") ? total.negate() : total, type);
    }

    private static Literal literal(BigDecimal total, IntervalType type) {
        BigInteger count = total.toBigInteger();
        if (count.bitLength() >= (type.isYearMonth() ? Integer.SIZE : Long.SIZE)) {
            throw new TroupeException(ErrorCode.DATETIME_OVERFLOW, "This interval is too long for its type.");
        }
        return new Literal(
                type.isYearMonth()
                        ? Period.ofMonths(count.intValue()).normalized()
                        : Duration.of(count.longValue(), ChronoUnit.MICROS),
                type);
    }

    private static TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.PARSE_SYNTAX_ERROR, problem);
    }
}
