package dev.troupe.storage.jdbc;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.vector.Values;
import dev.troupe.types.Primitive;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a column's domain as a condition that holds for all its rows, and maybe for more: the scan tests each row again. */
final class Pushdown {
    private static final int MOST_RANGES = 200;
    /** Whatever a database's character set is, it has these. */
    private static final Pattern PORTABLE_TEXT = Pattern.compile("[ -~]*");
    /** Drivers and databases disagree on the days outside these. */
    private static final LocalDate FIRST_DAY = LocalDate.of(1600, 1, 1);

    private static final LocalDate LAST_DAY = LocalDate.of(9999, 1, 1);

    private final RemoteColumn column;
    private final String name;

    private Pushdown(RemoteColumn column, Dialect dialect) {
        this.column = column;
        name = dialect.quoted(column.name());
    }

    static Condition of(Domain domain, RemoteColumn column, Dialect dialect) {
        return column.comparable() ? new Pushdown(column, dialect).of(domain) : Condition.ALWAYS;
    }

    private Condition of(Domain domain) {
        List<Range> ranges = domain.ranges();
        List<Condition> choices = (ranges.size() > MOST_RANGES
                        ? List.of(Range.closed(
                                ranges.getFirst().low(), ranges.getLast().high()))
                        : ranges)
                .stream().map(this::of).toList();
        if (choices.contains(Condition.ALWAYS)) {
            return domain.nullAllowed() ? Condition.ALWAYS : Condition.of(name + " IS NOT NULL");
        }
        return Condition.any(List.of(
                Condition.any(choices), domain.nullAllowed() ? Condition.of(name + " IS NULL") : Condition.NEVER));
    }

    private Condition of(Range range) {
        if (column.type() == Primitive.TIMESTAMP && column.own() == Primitive.TIMESTAMP_NTZ) {
            // The clock of any zone is less than a day from that of UTC.
            return Condition.all(List.of(compare(">", range.low(), -1), compare("<", range.high(), 1)));
        }
        if (range.isPoint()) {
            return compare("=", range.low(), 0);
        }
        // A collation has an order of its own, and may find texts equal that are not.
        return column.type() == Primitive.STRING
                ? Condition.ALWAYS
                : Condition.all(List.of(
                        compare(range.lowIncluded() ? ">=" : ">", range.low(), 0),
                        compare(range.highIncluded() ? "<=" : "<", range.high(), 0)));
    }

    private Condition compare(String operator, @Nullable Object bound, int daysLater) {
        Object value = switch (column.own().isNumeric() ? bound : Values.toExternal(bound, column.own())) {
            case null -> null;
            case String text -> PORTABLE_TEXT.matcher(text).matches() ? text : null;
            case LocalDate date -> isPortable(date) ? date : null;
            case LocalDateTime time -> isPortable(time.toLocalDate()) ? time.plusDays(daysLater) : null;
            case Instant instant -> isPortable(LocalDate.ofInstant(instant, ZoneOffset.UTC)) ? instant : null;
            case Object other -> other;
        };
        return value == null ? Condition.ALWAYS : Condition.of(name + " " + operator + " ?", value);
    }

    private static boolean isPortable(LocalDate date) {
        return date.isAfter(FIRST_DAY) && date.isBefore(LAST_DAY);
    }
}
