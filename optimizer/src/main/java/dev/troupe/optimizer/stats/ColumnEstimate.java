package dev.troupe.optimizer.stats;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.ValueSpread;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is expected of one column.
 *
 * @param distinct how many different values it holds
 * @param domain how many it held before predicates on <i>other</i> columns thinned them out at random
 * @param isKey whether the domain is that of a table's unique column, which others are likely to refer to
 * @param low the least value as a number, or NaN if unknown
 * @param sources the tables that it, or a column known to equal it, was read from
 * @param spread that of a table's column, until a predicate on the column itself changes it
 */
record ColumnEstimate(
        double distinct,
        double domain,
        boolean isKey,
        double nullFraction,
        double low,
        double high,
        double bytes,
        List<Source> sources,
        ValueSpread spread) {
    private static final double USUAL_BYTES = 16;

    /** One scan of a table. Two scans of the same table are different sources. */
    static final class Source {
        final double rows;

        private final Scan scan;

        Source(Scan scan) {
            this.scan = scan;
            rows = (double) scan.table().rowCount();
        }

        /** How many rows are left if neighbours with the same value in a column count as one. */
        double sightings(ColumnRef column) {
            int position = scan.output().indexOf(column);
            return position < 0
                    ? Double.POSITIVE_INFINITY
                    : rows * scan.table().novelty(scan.ordinals().get(position));
        }
    }

    ColumnEstimate {
        distinct = Math.max(1, distinct);
        domain = Math.max(distinct, domain);
    }

    static ColumnEstimate unknown(double distinct) {
        return between(distinct, Double.NaN, Double.NaN);
    }

    static ColumnEstimate between(double distinct, double low, double high) {
        return new ColumnEstimate(distinct, distinct, false, 0, low, high, USUAL_BYTES, List.of(), ValueSpread.UNKNOWN);
    }

    static ColumnEstimate of(Literal literal) {
        double value = number(literal.value());
        return between(1, value, value).withNulls(literal.isNull() ? 1 : 0);
    }

    static ColumnEstimate of(ColumnStatistics column, Source table) {
        boolean unique = column.distinct() >= 0.95 * table.rows;
        return new ColumnEstimate(
                column.distinct(),
                column.distinct(),
                unique,
                column.nullFraction(),
                number(column.min()),
                number(column.max()),
                column.averageBytes(),
                List.of(table),
                column.spread());
    }

    /** A column that takes its values from all of {@code parts}. Parts of known and equal range share their values. */
    static ColumnEstimate ofAny(List<ColumnEstimate> parts) {
        double sum = 0;
        double most = 0;
        double nulls = 0;
        double bytes = 0;
        double low = Double.POSITIVE_INFINITY;
        double high = Double.NEGATIVE_INFINITY;
        double widest = 0;
        for (ColumnEstimate part : parts) {
            sum += part.distinct;
            most = Math.max(most, part.domain);
            nulls += part.nullFraction / parts.size();
            bytes += part.bytes / parts.size();
            low = Math.min(low, part.low);
            high = Math.max(high, part.high);
            widest = Math.max(widest, part.span());
        }
        boolean overlapping = widest >= 0.9 * (high - low);
        double domain = overlapping ? most : Math.max(most, sum);
        return new ColumnEstimate(
                Math.min(sum, domain), domain, false, nulls, low, high, bytes, List.of(), ValueSpread.UNKNOWN);
    }

    /** A value as a point on the number line, or NaN if it has no place there. */
    static double number(@Nullable Object value) {
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? number.doubleValue()
                : Double.NaN;
    }

    /** How many of {@code distinct} values, spread evenly over {@code rows}, are in a random share of those rows. */
    static double survivors(double distinct, double rows, double share) {
        return share >= 1 ? distinct : -distinct * Math.expm1(Math.max(1, rows / distinct) * Math.log1p(-share));
    }

    boolean isBounded() {
        return span() >= 0;
    }

    double span() {
        return high - low;
    }

    ColumnEstimate atMost(double rows) {
        return distinct <= rows ? this : withDistinct(rows);
    }

    /** The column in a random share of its {@code rows}. */
    ColumnEstimate thinned(double rows, double share) {
        return share >= 1 ? this : withDistinct(survivors(distinct, rows, share));
    }

    /** The column after a predicate on itself, which keeps a share of its values and no NULL. */
    ColumnEstimate narrowed(double share, double from, double to) {
        return new ColumnEstimate(
                distinct * share, domain * share, isKey, 0, from, to, bytes, sources, ValueSpread.UNKNOWN);
    }

    ColumnEstimate withNulls(double fraction) {
        return new ColumnEstimate(distinct, domain, isKey, fraction, low, high, bytes, sources, spread);
    }

    /** The column as another numeric type, whose values take another form. */
    ColumnEstimate converted() {
        return new ColumnEstimate(
                distinct,
                domain,
                isKey,
                nullFraction,
                low,
                high,
                bytes,
                sources,
                new ValueSpread(spread.quantiles(), List.of()));
    }

    private ColumnEstimate withDistinct(double count) {
        return new ColumnEstimate(count, domain, isKey, nullFraction, low, high, bytes, sources, spread);
    }
}
