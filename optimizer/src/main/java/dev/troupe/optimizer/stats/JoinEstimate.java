package dev.troupe.optimizer.stats;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.storage.table.ValueSpread;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What is expected of one join. Each side's keys are taken for a random choice from a domain that both share, so that
 * filters on the two sides multiply, and the order of joins matters little to the estimate of their result.
 */
public final class JoinEstimate {
    /** Estimates are too coarse to tell that every row has a match. */
    private static final double LEAST_UNMATCHED = 0.1;

    /** Keys are dense if a table with a slot for each value of their range has at most this many slots a row. */
    private static final double DENSE_SLOTS = 8;

    private record Key(ColumnEstimate left, ColumnEstimate right, double domain) {
        ColumnEstimate side(boolean isLeft) {
            return isLeft ? left : right;
        }
    }

    private final JoinKind kind;
    private final List<Operator.JoinKey> equalities;
    private final Expression residual;
    private final Estimate left;
    private final Estimate right;
    private final Key[] keys;
    private final double pairs;

    /** Whether the other input has only rows whose keys this one has. */
    private boolean leftRestricts;

    private boolean rightRestricts;

    public JoinEstimate(
            JoinKind kind, List<Operator.JoinKey> equalities, Expression residual, Estimate left, Estimate right) {
        this.kind = kind;
        this.equalities = equalities;
        this.residual = residual;
        this.left = left;
        this.right = right;
        this.keys = new Key[equalities.size()];
        double comparable = left.rows() * right.rows();
        for (int i = 0; i < keys.length; i++) {
            Operator.JoinKey equality = equalities.get(i);
            ColumnEstimate one = left.values(equality.left());
            ColumnEstimate other = right.values(equality.right());
            keys[i] = new Key(one, other, sharedDomain(one, other));
            comparable *= equality.nullSafe() ? 1 : (1 - one.nullFraction()) * (1 - other.nullFraction());
        }
        this.pairs =
                comparable / combinations() * (keys.length == 1 ? Spreads.skew(keys[0].left(), keys[0].right()) : 1);
    }

    /** Notes that one input has been cut down to the keys of the other, so that they are not independent. */
    public void restrict(boolean isLeft) {
        leftRestricts = !isLeft;
        rightRestricts = isLeft;
    }

    /** The pairs of rows whose keys are equal. */
    public double pairs() {
        return pairs;
    }

    /** The share of the other side's rows whose {@code key} is found in {@code rows} of one side's rows. */
    public double matchRate(int key, boolean inLeft, double rows) {
        if (inLeft ? leftRestricts : rightRestricts) {
            return 1;
        }
        double all = (inLeft ? left : right).rows();
        double distinct = ColumnEstimate.survivors(keys[key].side(inLeft).distinct(), all, rows / all);
        return Math.min(1, distinct / keys[key].domain());
    }

    /** Whether one side has a single key, whose values lie close enough together to index an array. */
    public boolean hasDenseKey(boolean inLeft) {
        return keys.length == 1
                && equalities.getFirst().left().type().isIntegral()
                && keys[0].side(inLeft).span() <= DENSE_SLOTS * (inLeft ? left : right).rows();
    }

    public Estimate output() {
        ColumnSet both = left.columns().union(right.columns());
        Predicate<Expression> counted = predicate -> left.hasCounted(predicate) || right.hasCounted(predicate);
        Estimate paired = new Estimate(pairs, both, this::paired, counted);
        Estimate inner = residual.equals(Literal.TRUE) ? paired : Estimator.filter(paired, residual);
        if (kind == JoinKind.Simple.INNER) {
            return inner;
        }
        double matched = matched(true, inner.rows() / paired.rows());
        double unmatched = left.rows() * (1 - matched);
        if (kind == JoinKind.Simple.SEMI) {
            return new Estimate(
                    left.rows() * matched, left.columns(), column -> kept(column, matched), left::hasCounted);
        }
        if (kind == JoinKind.Simple.ANTI) {
            return new Selectivity(left).filtered(Literal.TRUE, Math.max(LEAST_UNMATCHED, 1 - matched));
        }
        if (kind instanceof JoinKind.Mark(ColumnRef mark, Expression _)) {
            return new Estimate(
                    left.rows(),
                    left.columns().union(mark.columns()),
                    column -> column.equals(mark) ? ColumnEstimate.unknown(2) : left.column(column),
                    left::hasCounted);
        }
        double rows = kind instanceof JoinKind.Single ? left.rows() : Math.max(left.rows(), inner.rows() + unmatched);
        double extra =
                kind == JoinKind.Simple.FULL ? right.rows() * (1 - matched(false, inner.rows() / paired.rows())) : 0;
        return new Estimate(
                rows + extra,
                both,
                column -> left.columns().contains(column)
                        ? padded(left.column(column), extra / (rows + extra))
                        : padded(right.column(column), Math.max(LEAST_UNMATCHED, unmatched / (rows + extra))),
                counted);
    }

    private static ColumnEstimate padded(ColumnEstimate column, double share) {
        return column.withNulls(share + (1 - share) * column.nullFraction());
    }

    /** The share of one side's rows that have a match, if the residual keeps {@code share} of the pairs. */
    private double matched(boolean ofLeft, double share) {
        double rows = (ofLeft ? left : right).rows();
        double found = Math.min(1, pairs / rows);
        for (int i = 0; i < keys.length; i++) {
            found = Math.min(found, matchRate(i, !ofLeft, (ofLeft ? right : left).rows()));
        }
        return found == 0 ? 0 : ColumnEstimate.survivors(found * rows, pairs, share) / rows;
    }

    private ColumnEstimate kept(ColumnRef column, double matched) {
        Key key = keyOf(column);
        return key == null ? left.column(column).thinned(left.rows(), matched) : common(key);
    }

    private ColumnEstimate paired(ColumnRef column) {
        Key key = keyOf(column);
        if (key != null) {
            return common(key);
        }
        Estimate side = left.columns().contains(column) ? left : right;
        return side.column(column).thinned(side.rows(), pairs / side.rows());
    }

    private @Nullable Key keyOf(ColumnRef column) {
        for (int i = 0; i < keys.length; i++) {
            if (column.equals(equalities.get(i).left())
                    || column.equals(equalities.get(i).right())) {
                return keys[i];
            }
        }
        return null;
    }

    /** The values of a key that both sides have. */
    private static ColumnEstimate common(Key key) {
        ColumnEstimate one = key.left();
        ColumnEstimate other = key.right();
        List<ColumnEstimate.Source> sources = new ArrayList<>(one.sources());
        sources.addAll(other.sources());
        double fewer = Math.min(one.distinct(), other.distinct());
        boolean referenced = refersTo(one, other) || refersTo(other, one);
        return new ColumnEstimate(
                fewer * Math.min(1, Math.max(one.distinct(), other.distinct()) / key.domain()),
                referenced ? key.domain() : Math.min(one.domain(), other.domain()),
                referenced,
                0,
                Math.max(one.low(), other.low()),
                Math.min(one.high(), other.high()),
                one.bytes(),
                sources,
                ValueSpread.UNKNOWN);
    }

    /**
     * How many values two columns draw theirs from. If one refers to a key, the key's count is the one to trust: it is
     * exact, where the other is often guessed from a sample.
     */
    private static double sharedDomain(ColumnEstimate one, ColumnEstimate other) {
        boolean forward = refersTo(one, other);
        boolean backward = refersTo(other, one);
        if (!forward && !backward) {
            return Math.max(one.domain(), other.domain());
        }
        // Columns can both look unique. Then the one with fewer values is the likelier key.
        boolean otherIsKey = forward && !(backward && one.domain() < other.domain());
        ColumnEstimate key = otherIsKey ? other : one;
        ColumnEstimate reference = otherIsKey ? one : other;
        return Math.max(key.distinct(), key.domain() * (reference.span() + 1) / (key.span() + 1));
    }

    private static boolean refersTo(ColumnEstimate reference, ColumnEstimate key) {
        return key.isKey() && reference.isBounded() && reference.low() >= key.low() && reference.high() <= key.high();
    }

    /** How many values all keys take together. Several columns of two tables are a composite key of the smaller one. */
    private double combinations() {
        double product = 1;
        double largest = 1;
        for (Key key : keys) {
            product *= key.domain();
            largest = Math.max(largest, key.domain());
        }
        if (keys.length < 2) {
            return product;
        }
        double leftTable = rowsOfCommonSource(true);
        double rightTable = rowsOfCommonSource(false);
        boolean composite = Double.isFinite(leftTable) && Double.isFinite(rightTable);
        return composite ? Math.clamp(Math.min(leftTable, rightTable), largest, product) : product;
    }

    private double rowsOfCommonSource(boolean inLeft) {
        double rows = Double.POSITIVE_INFINITY;
        for (ColumnEstimate.Source source : keys[0].side(inLeft).sources()) {
            boolean common = true;
            for (Key key : keys) {
                common &= key.side(inLeft).sources().contains(source);
            }
            rows = common ? Math.min(rows, source.rows) : rows;
        }
        return rows;
    }
}
