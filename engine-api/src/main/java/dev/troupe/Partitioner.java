package dev.troupe;

import dev.troupe.syntax.Relation;
import dev.troupe.types.Primitive;

/**
 * Gives each row its partition, and its place there. The engine deals rows to threads as they come, so the partitions that
 * a program has asked for are made here.
 */
final class Partitioner {

    private static final String NUMBER = "number of the partition";
    private static final String PLACE = "place in the partition";
    private static final int RUN_BITS = 13;

    /** Spark's number of partitions where {@code repartition} names none. */
    private static final int USUAL_COUNT = 200;

    private Partitioner() {}

    /** The frame with two more columns, {@link #NUMBER} and {@link #PLACE}. */
    static DataFrame placed(DataFrame frame) {
        Relation last = frame.relation().input();
        if (last instanceof Relation.Sort sort) {
            WindowSpec order = Window.orderBy(Column.of(sort.keys()));
            return frame.withColumn(
                            NUMBER, functions.shiftright(functions.rank().over(order), RUN_BITS))
                    .withColumn(PLACE, functions.row_number().over(order).cast(Primitive.BIGINT));
        }
        if (last instanceof Relation.SortWithin(Relation.Sort sort)) {
            WindowSpec order = Window.partitionBy(Column.exactly(NUMBER)).orderBy(Column.of(sort.keys()));
            return frame.withColumn(NUMBER, number(sort.input()))
                    .withColumn(PLACE, functions.row_number().over(order).cast(Primitive.BIGINT));
        }
        return frame.withColumn(NUMBER, number(last)).withColumn(PLACE, functions.monotonically_increasing_id());
    }

    private static Column number(Relation relation) {
        if (relation instanceof Relation.Tagged tagged) {
            return number(tagged.input());
        }
        Column id = functions.monotonically_increasing_id();
        if (relation instanceof Relation.Repartition deal) {
            if (deal.keys().isEmpty()) {
                return functions.pmod(id, functions.lit(deal.most()));
            }
            return functions.pmod(
                    functions.hash(Column.of(deal.keys())),
                    functions.lit(deal.most() == Integer.MAX_VALUE ? USUAL_COUNT : deal.most()));
        }
        if (keepsArrangement(relation)) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "A function of partitions sees a repartition or a sort only if that comes right before it. Move it there.",
                    Origin.caller());
        }
        return functions.shiftright(id, RUN_BITS);
    }

    /** Whether Spark would hand on partitions, or an order, that the program has asked for further down. */
    private static boolean keepsArrangement(Relation relation) {
        Relation step = relation;
        while (true) {
            switch (step) {
                case Relation.Repartition _, Relation.SortWithin _, Relation.Sort _ -> {
                    return true;
                }
                case Relation.Tagged tagged -> step = tagged.input();
                case Relation.Pinned pinned -> step = pinned.input();
                case Relation.Aliased aliased -> step = aliased.input();
                case Relation.Filter filter -> step = filter.input();
                case Relation.Select select when select.groupBy().isEmpty() -> step = select.input();
                case Relation.WithColumns with -> step = with.input();
                case Relation.DropColumns drop -> step = drop.input();
                case Relation.RenameColumn rename -> step = rename.input();
                case Relation.RenameAll rename -> step = rename.input();
                default -> {
                    return false;
                }
            }
        }
    }
}
