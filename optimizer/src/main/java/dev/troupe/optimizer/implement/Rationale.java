package dev.troupe.optimizer.implement;

import dev.troupe.optimizer.cost.Wishes;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Says why a join that has been chosen moves rows, or more of them than another strategy would. */
final class Rationale {
    private final Layouts layouts;
    private final Wishes wishes;

    Rationale(Layouts layouts, Wishes wishes) {
        this.layouts = layouts;
        this.wishes = wishes;
    }

    /** Empty for a join that moves nothing. */
    Optional<String> of(Step.Join step, List<Choice> inputs) {
        return switch (step.strategy()) {
            case LOCAL, COLOCATE, REPLICATED -> Optional.empty();
            case BUCKET_SHUFFLE, BROADCAST, SHUFFLE ->
                Optional.of(wishes.behind(step, inputs)
                        .map(wish -> "asked for by " + wish)
                        .orElseGet(() -> obstacles(step, inputs)));
        };
    }

    private String obstacles(Step.Join step, List<Choice> inputs) {
        if (step.join().keys().isEmpty()) {
            return "there is no equality to route rows by";
        }
        Side left = new Side(step.join(), inputs.get(0).group(), true);
        Side right = new Side(step.join(), inputs.get(1).group(), false);
        String noBroadcast =
                step.strategy() == Operator.Strategy.SHUFFLE && step.join().kind() == JoinKind.Simple.FULL
                        ? "; a full join cannot broadcast"
                        : "";
        if (left.usable.isEmpty() && right.usable.isEmpty()) {
            return (left.all.isEmpty() && right.all.isEmpty()
                            ? "no side is bucketed"
                            : "no colocate or bucket shuffle: " + left.obstacle() + ", and " + right.obstacle())
                    + noBroadcast;
        }
        String noColocate = left.usable.isEmpty()
                ? left.obstacle()
                : right.usable.isEmpty() ? right.obstacle() : mismatch(left, right);
        return "no colocate: " + noColocate
                + (step.strategy() == Operator.Strategy.BUCKET_SHUFFLE ? "" : "; bucket shuffle costs more")
                + noBroadcast;
    }

    /** Both sides have buckets that the join keys cover. */
    private static String mismatch(Side left, Side right) {
        String reason = "";
        for (Layouts.Bucketing one : left.usable) {
            for (Layouts.Bucketing other : right.usable) {
                int some = one.layout().count();
                int more = other.layout().count();
                if (!left.keysOf(one).equals(right.keysOf(other))) {
                    reason = "%s and %s, which the join keys do not pair up".formatted(describe(one), describe(other));
                } else if (some % more != 0 && more % some != 0) {
                    reason = "%s has %d buckets and %s has %d, and neither count divides the other"
                            .formatted(one.table().name(), some, other.table().name(), more);
                } else {
                    return "keeping the buckets of %s and %s up to here costs more"
                            .formatted(one.table().name(), other.table().name());
                }
            }
        }
        return reason;
    }

    private static String describe(Layouts.Bucketing bucketing) {
        StructType schema = bucketing.table().schema();
        return bucketing.table().name() + " is bucketed by "
                + bucketing.layout().columns().stream()
                        .map(column -> schema.field(column).name())
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    /** One input of the join, with the bucketed tables in it, and those among them whose bucket columns are all join keys. */
    private final class Side {
        private final Logical.Join join;
        private final Group group;
        private final boolean left;
        private final List<Layouts.Bucketing> all;
        private final List<Layouts.Bucketing> usable;

        Side(Logical.Join join, Group group, boolean left) {
            this.join = join;
            this.group = group;
            this.left = left;
            all = layouts.beneath(group);
            usable = all.stream()
                    .filter(each ->
                            keysOf(each).size() == each.layout().columns().size())
                    .toList();
        }

        List<Operator.JoinKey> keysOf(Layouts.Bucketing bucketing) {
            return JoinStrategies.matching(join, bucketing.keys(), left, group);
        }

        String obstacle() {
            if (!all.isEmpty()) {
                return all.stream().map(Rationale::describe).distinct().collect(Collectors.joining(" and "))
                        + ", not by the join keys as they are compared";
            }
            String name = group.alternatives().getFirst().operator() instanceof Logical.Read read
                    ? read.scan().table().name()
                    : left ? "the left side" : "the right side";
            return name + " is not bucketed";
        }
    }
}
