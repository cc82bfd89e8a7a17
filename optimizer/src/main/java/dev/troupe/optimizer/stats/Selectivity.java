package dev.troupe.optimizer.stats;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Domains;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.storage.table.ValueSpread;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The share of rows that a predicate keeps, judged from the estimates of the columns that it reads. */
final class Selectivity {
    private static final double UNKNOWN_RANGE = 1.0 / 3;
    private static final double UNKNOWN_TEST = 0.2;

    /** The bounds of a computed column are a guess, so a range outside them is still given this share. */
    private static final double LEAST_OF_COMPUTED = 0.01;

    /** A value that is not among the frequent ones still gets this part of an average value's share. */
    private static final double LEAST_OF_RARE = 1e-3;

    private final Estimate input;

    Selectivity(Estimate input) {
        this.input = input;
    }

    /** The input after a filter that keeps {@code share} of its rows. */
    Estimate filtered(Expression predicate, double share) {
        List<Expression> conjuncts = And.conjuncts(predicate);
        return new Estimate(
                input.rows() * share,
                input.columns(),
                column -> filtered(column, conjuncts, share),
                original -> conjuncts.contains(new Tentative(original)) || input.hasCounted(original));
    }

    private ColumnEstimate filtered(ColumnRef column, List<Expression> conjuncts, double share) {
        ColumnEstimate before = input.column(column);
        for (Expression conjunct : conjuncts) {
            Domain domain =
                    conjunct.columns().contains(column) ? Domains.of(conjunct).get(column) : null;
            if (domain != null && !domain.ranges().isEmpty()) {
                Domain all =
                        Objects.requireNonNull(Domains.of(new And(conjuncts)).get(column));
                return narrowed(before, all, share);
            }
        }
        return before.thinned(input.rows(), share);
    }

    private ColumnEstimate narrowed(ColumnEstimate before, Domain domain, double share) {
        if (domain.ranges().isEmpty()) {
            return ColumnEstimate.unknown(1);
        }
        double kept = ofValues(before, domain);
        double low = ColumnEstimate.number(domain.ranges().getFirst().low());
        double high = ColumnEstimate.number(domain.ranges().getLast().high());
        return before.narrowed(
                        kept, low > before.low() ? low : before.low(), high < before.high() ? high : before.high())
                .thinned(input.rows() * kept, share / kept);
    }

    double of(Expression predicate) {
        return switch (predicate) {
            case Literal literal -> literal.equals(Literal.TRUE) ? 1 : 0;
            case And(List<Expression> terms) -> ofAll(terms);
            case Or _, InList _ when boundedColumn(predicate) != null -> ofDomains(predicate);
            case Or(List<Expression> terms) -> {
                double rejected = 1;
                for (Expression term : terms) {
                    rejected *= 1 - of(term);
                }
                yield 1 - rejected;
            }
            case Not(IsNull(Expression value)) -> 1 - input.values(value).nullFraction();
            case Not(Expression negated) -> Math.max(LEAST_OF_COMPUTED, 1 - of(negated));
            case Tentative(Expression original) -> of(original);
            case IsNull(Expression value) -> Math.max(input.values(value).nullFraction(), 1 / input.rows());
            case InList(Expression value, List<Literal> items) -> ofPoints(input.values(value), items.size());
            case Comparison comparison -> of(comparison);
            case ColumnRef _ -> 0.5;
            case Call _, UserCall _, Cast _, Case _, Coalesce _ -> UNKNOWN_TEST;
        };
    }

    /** Whether the predicate is on one column, and needs no more than its distinct count and its bounds. */
    boolean understands(Expression predicate) {
        ColumnRef column = boundedColumn(predicate);
        Domain domain = column == null ? null : Domains.of(predicate).get(column);
        return column != null
                && domain != null
                && (input.column(column).isBounded() || domain.ranges().stream().allMatch(Range::isPoint));
    }

    /** Whether, beyond that, a histogram or frequent values were collected for the column. */
    boolean hasSpreadFor(Expression predicate) {
        ColumnRef column = boundedColumn(predicate);
        return column != null
                && understands(predicate)
                && !input.column(column).spread().equals(ValueSpread.UNKNOWN);
    }

    /** The column that the predicate does nothing but compare with constants; otherwise null. */
    private static @Nullable ColumnRef boundedColumn(Expression predicate) {
        return switch (predicate) {
            case Comparison(var _, ColumnRef column, Literal _) -> column;
            case InList(ColumnRef column, var _) -> column;
            case IsNull(ColumnRef column) -> column;
            case And _, Or _ -> {
                ColumnRef first = boundedColumn(predicate.children().getFirst());
                yield predicate.children().stream().skip(1).allMatch(term -> Objects.equals(first, boundedColumn(term)))
                        ? first
                        : null;
            }
            default -> null;
        };
    }

    /** Comparisons of one column with constants are judged together, and all else as independent. */
    private double ofAll(List<Expression> terms) {
        double share = 1;
        List<Expression> bounds = new ArrayList<>();
        for (Expression term : terms) {
            if (term instanceof Comparison(Comparison.Operator _, ColumnRef _, Literal _)) {
                bounds.add(term);
            } else if (!isCounted(term, terms)) {
                share *= of(term);
            }
        }
        return bounds.isEmpty() ? share : share * ofDomains(new And(bounds));
    }

    private double ofDomains(Expression predicate) {
        double share = 1;
        for (Map.Entry<ColumnRef, Domain> bound : Domains.of(predicate).entrySet()) {
            share *= ofRows(input.column(bound.getKey()), bound.getValue());
        }
        return share;
    }

    private boolean isCounted(Expression term, List<Expression> neighbours) {
        return term instanceof Tentative(Expression original)
                ? input.hasCounted(original)
                : term.canFail() && (input.hasCounted(term) || neighbours.contains(new Tentative(term)));
    }

    /** As {@link #of}, but for what tentative copies of the conjuncts have removed already. */
    double ofFilter(Expression predicate) {
        return ofAll(And.conjuncts(predicate));
    }

    private double of(Comparison comparison) {
        if (comparison.left() instanceof Literal && !(comparison.right() instanceof Literal)) {
            return of(comparison.flipped());
        }
        ColumnEstimate left = input.values(comparison.left());
        if (comparison.right() instanceof Literal constant) {
            ColumnRef operand = new ColumnRef(0, "", constant.type());
            Domain domain = Domains.of(new Comparison(comparison.operator(), operand, constant))
                    .get(operand);
            return ofRows(left, Objects.requireNonNull(domain));
        }
        double equal =
                1 / Math.max(left.distinct(), input.values(comparison.right()).distinct());
        return switch (comparison.operator()) {
            case EQUAL, NOT_DISTINCT -> equal;
            case NOT_EQUAL -> Math.max(0.5, 1 - equal);
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> UNKNOWN_RANGE;
        };
    }

    private static double ofPoints(ColumnEstimate column, int count) {
        return (1 - column.nullFraction()) * Math.min(1, count / column.distinct());
    }

    private static double ofRows(ColumnEstimate column, Domain domain) {
        double nulls = domain.nullAllowed() ? column.nullFraction() : 0;
        return nulls + (domain.ranges().isEmpty() ? 0 : (1 - column.nullFraction()) * ofValues(column, domain));
    }

    /** The share of a column's values that are in a domain of at least one range. */
    private static double ofValues(ColumnEstimate column, Domain domain) {
        double one = 1 / column.distinct();
        List<Range> ranges = domain.ranges();
        if (ranges.getFirst().low() == null && ranges.getLast().high() == null && !column.isBounded()) {
            return Math.max(one, 1 - (ranges.size() - 1) * one);
        }
        double share = 0;
        double least = one;
        for (Range range : ranges) {
            if (range.isPoint()) {
                double ofValue =
                        Spreads.ofValue(column.spread(), column.distinct(), Objects.requireNonNull(range.low()));
                share += ofValue;
                least = Math.min(least, Math.max(ofValue, LEAST_OF_RARE * one));
            } else {
                share += ofRange(column, range);
            }
        }
        return Math.clamp(share, least, 1);
    }

    private static double ofRange(ColumnEstimate column, Range range) {
        double low = range.low() == null ? column.low() : ColumnEstimate.number(range.low());
        double high = range.high() == null ? column.high() : ColumnEstimate.number(range.high());
        double counted = Spreads.between(
                column.spread(),
                low,
                range.low() == null || range.lowIncluded(),
                high,
                range.high() == null || range.highIncluded());
        if (Double.isFinite(counted + low + high)) {
            return Math.max(0, counted);
        }
        double share = (Math.min(high, column.high()) - Math.max(low, column.low())) / column.span();
        if (!Double.isFinite(share)) {
            return range.low() == null || range.high() == null ? UNKNOWN_RANGE : UNKNOWN_RANGE * UNKNOWN_RANGE;
        }
        return Math.max(share, column.sources().isEmpty() ? LEAST_OF_COMPUTED : 0);
    }
}
