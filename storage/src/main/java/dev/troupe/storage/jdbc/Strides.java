package dev.troupe.storage.jdbc;

import dev.troupe.storage.format.FormatOptions;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Cuts a table into parts by the values of a column. The bounds only place the cuts: each row is in exactly one part. */
final class Strides {
    private static final List<String> OPTIONS = List.of("partitionColumn", "lowerBound", "upperBound");
    private static final int MOST_PARTS = 10_000;

    private Strides() {}

    static List<Condition> of(Database database, List<RemoteColumn> columns, Dialect dialect) {
        FormatOptions options = database.options();
        if (OPTIONS.stream().noneMatch(options::has)) {
            return List.of(Condition.ALWAYS);
        }
        Stream.concat(OPTIONS.stream(), Stream.of("numPartitions")).forEach(database::required);
        RemoteColumn column =
                RemoteColumn.named(database.required("partitionColumn").replaceAll("^[\"`]|[\"`]$", ""), columns);
        int parts = options.count("numPartitions", 1);
        if (parts < 1 || parts > MOST_PARTS) {
            throw options.invalid("numPartitions", "is from 1 to " + MOST_PARTS);
        }
        long low = bound(options, "lowerBound", column);
        long high = bound(options, "upperBound", column);
        if (low > high) {
            throw options.invalid("lowerBound", "is at most `upperBound`");
        }
        BigInteger span = BigInteger.valueOf(high).subtract(BigInteger.valueOf(low));
        List<Object> cuts = LongStream.range(1, parts)
                .map(i -> low
                        + span.multiply(BigInteger.valueOf(i))
                                .divide(BigInteger.valueOf(parts))
                                .longValue())
                .distinct()
                .mapToObj(cut -> value(cut, column, options.zone()))
                .toList();
        if (cuts.isEmpty()) {
            return List.of(Condition.ALWAYS);
        }
        String name = dialect.quoted(column.name());
        List<Condition> conditions = new ArrayList<>();
        conditions.add(Condition.of(name + " < ? OR " + name + " IS NULL", cuts.getFirst()));
        for (int i = 1; i < cuts.size(); i++) {
            conditions.add(Condition.of(name + " >= ? AND " + name + " < ?", cuts.get(i - 1), cuts.get(i)));
        }
        conditions.add(Condition.of(name + " >= ?", cuts.getLast()));
        return conditions;
    }

    /** A number, a day, or a second on the clock. */
    private static long bound(FormatOptions options, String option, RemoteColumn column) {
        return switch (column.own()) {
            case Primitive.DATE ->
                options.parse(
                        option,
                        "",
                        "is a date such as 2024-01-31",
                        text -> LocalDate.parse(text).toEpochDay());
            case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ ->
                options.parse(
                        option,
                        "",
                        "is a time such as 2024-01-31 23:59:00",
                        text -> LocalDateTime.parse(text.contains(":") ? text.replace(' ', 'T') : text + "T00:00")
                                .toEpochSecond(ZoneOffset.UTC));
            case DataType type when type.isNumeric() -> options.parse(option, "", "is a whole number", Long::parseLong);
            case DataType _ ->
                throw options.invalid("partitionColumn", "names a column of numbers, dates or timestamps");
        };
    }

    /** One offset serves all instants, so that they ascend across a change of the clocks. */
    private static Object value(long cut, RemoteColumn column, ZoneId zone) {
        return switch (column.own()) {
            case Primitive.DATE -> LocalDate.ofEpochDay(cut);
            case Primitive.TIMESTAMP_NTZ -> LocalDateTime.ofEpochSecond(cut, 0, ZoneOffset.UTC);
            case Primitive.TIMESTAMP ->
                Instant.ofEpochSecond(
                        cut - zone.getRules().getOffset(Instant.EPOCH).getTotalSeconds());
            case DataType _ -> cut;
        };
    }
}
