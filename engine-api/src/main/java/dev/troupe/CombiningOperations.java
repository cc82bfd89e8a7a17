package dev.troupe;

import dev.troupe.syntax.Relation;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Locale;

/** The joins and set operations of a {@link DataFrame}. */
public sealed interface CombiningOperations permits DataFrame {
    /** Every row paired with every row of {@code right}. */
    default DataFrame crossJoin(DataFrame right) {
        return join(right, functions.lit(true));
    }

    /** An inner join. */
    default DataFrame join(DataFrame right, Column condition) {
        return join(right, condition, "inner");
    }

    /** A join of the type {@code inner}, {@code cross}, {@code left}, {@code right}, {@code full}, {@code semi} or {@code anti}. */
    default DataFrame join(DataFrame right, Column condition, String type) {
        return join(right, new Relation.JoinCondition.On(condition.expr()), type);
    }

    /** An inner join on a column that both sides have, and that the result has once. */
    default DataFrame join(DataFrame right, String usingColumn) {
        return join(right, usingColumn, "inner");
    }

    /** A join on a column that both sides have, and that the result has once. */
    default DataFrame join(DataFrame right, String usingColumn, String type) {
        return join(right, new String[] {usingColumn}, type);
    }

    /** An inner join on columns that both sides have, and that the result has once. */
    default DataFrame join(DataFrame right, String[] usingColumns) {
        return join(right, usingColumns, "inner");
    }

    /** A join on columns that both sides have, and that the result has once. */
    default DataFrame join(DataFrame right, String[] usingColumns, String type) {
        return join(right, new Relation.JoinCondition.Using(List.of(usingColumns)), type);
    }

    /** The rows of both, duplicates too. Columns pair up by position. */
    default DataFrame union(DataFrame other) {
        return combine(Relation.SetOperator.UNION, true, other);
    }

    /** The same as {@link #union}. */
    default DataFrame unionAll(DataFrame other) {
        return union(other);
    }

    /** The distinct rows that {@code other} has too. */
    default DataFrame intersect(DataFrame other) {
        return combine(Relation.SetOperator.INTERSECT, false, other);
    }

    /** Each row as many times as the one of the two that has it less often. */
    default DataFrame intersectAll(DataFrame other) {
        return combine(Relation.SetOperator.INTERSECT, true, other);
    }

    /** Each row as many times as this has it more often than {@code other}. */
    default DataFrame exceptAll(DataFrame other) {
        return combine(Relation.SetOperator.EXCEPT, true, other);
    }

    /** The distinct rows that {@code other} lacks. */
    default DataFrame except(DataFrame other) {
        return combine(Relation.SetOperator.EXCEPT, false, other);
    }

    /** The same as {@link #crossJoin}. */
    default DataFrame join(DataFrame right) {
        return crossJoin(right);
    }

    /** An inner join on columns that both sides have, and that the result has once. */
    default DataFrame join(DataFrame right, List<String> usingColumns) {
        return join(right, usingColumns, "inner");
    }

    /** A join on columns that both sides have, and that the result has once. */
    default DataFrame join(DataFrame right, List<String> usingColumns, String type) {
        return join(right, new Relation.JoinCondition.Using(List.copyOf(usingColumns)), type);
    }

    /** Pairs each row with the rows that {@code right} has for it. That reads this side's columns by {@link Column#outer}. */
    default DataFrame lateralJoin(DataFrame right) {
        return lateralJoin(right, "inner");
    }

    /** A {@linkplain #lateralJoin(DataFrame) lateral join} of the type {@code inner}, {@code cross} or {@code left}. */
    default DataFrame lateralJoin(DataFrame right, String type) {
        return lateralJoin(right, functions.lit(true), type);
    }

    /** An inner {@linkplain #lateralJoin(DataFrame) lateral join} with a condition. */
    default DataFrame lateralJoin(DataFrame right, Column condition) {
        return lateralJoin(right, condition, "inner");
    }

    /** A {@linkplain #lateralJoin(DataFrame) lateral join} with a condition, of the type {@code inner}, {@code cross} or {@code left}. */
    default DataFrame lateralJoin(DataFrame right, Column condition, String type) {
        return join(new Relation.Lateral(right.relation()), new Relation.JoinCondition.On(condition.expr()), type);
    }

    /** The rows of both, duplicates too. Columns pair up by name, and so do the fields of structs. */
    default DataFrame unionByName(DataFrame other) {
        return unionByName(other, false);
    }

    /** Like {@link #unionByName(DataFrame)}. With {@code allowMissingColumns}, what one side lacks is NULL there. */
    default DataFrame unionByName(DataFrame other, boolean allowMissingColumns) {
        StructType shape = NameAlignment.shape(frame().schema(), other.schema(), allowMissingColumns);
        return NameAlignment.aligned(frame(), shape).union(NameAlignment.aligned(other, shape));
    }

    private DataFrame combine(Relation.SetOperator operator, boolean all, DataFrame other) {
        return frame().derive(new Relation.SetOperation(
                operator, all, frame().relation(), other.relation(), Origin.caller()));
    }

    private DataFrame join(DataFrame right, Relation.JoinCondition condition, String type) {
        return join(right.relation(), condition, type);
    }

    private DataFrame join(Relation right, Relation.JoinCondition condition, String type) {
        Relation.JoinType joinType = switch (type.toLowerCase(Locale.ROOT).replace("_", "")) {
            case "inner", "cross" -> Relation.JoinType.INNER;
            case "left", "leftouter" -> Relation.JoinType.LEFT;
            case "right", "rightouter" -> Relation.JoinType.RIGHT;
            case "full", "outer", "fullouter" -> Relation.JoinType.FULL;
            case "semi", "leftsemi" -> Relation.JoinType.SEMI;
            case "anti", "leftanti" -> Relation.JoinType.ANTI;
            default ->
                throw new TroupeException(
                        ErrorCode.INVALID_PARAMETER_VALUE,
                        "'" + type + "' is not a join type. Use inner, cross, left, right, full, semi or anti.",
                        Origin.caller());
        };
        return frame().derive(new Relation.Join(joinType, frame().relation(), right, condition, Origin.caller()));
    }

    private DataFrame frame() {
        return (DataFrame) this;
    }
}
