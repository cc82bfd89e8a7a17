package dev.troupe.optimizer.normalize.share;

import dev.troupe.columnar.expression.AggregateCall;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.normalize.rewrite.Pass;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.Aggregation;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Shares;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/**
 * Computes aggregates without keys over the same tables in one pass. What their filters do not have in common becomes
 * the filter of each call.
 * <pre>
 * Aggregate(sum(x), Filter(p, a)) … Aggregate(max(y), Filter(q, a))  →
 *   Share(Aggregate([sum(x) FILTER p, max(y) FILTER q], Filter(p OR q, a)), SharedRead … SharedRead)
 * </pre>
 */
public final class MergeScalarAggregates implements Pass {
    /** Each read has a column for every call, so that larger families would take quadratic space. */
    private static final int MOST_MEMBERS = 64;

    @Override
    public Plan apply(Plan root, Context context) {
        List<List<Aggregate>> families = new ArrayList<>();
        collect(root, families);
        families.removeIf(family -> family.size() == 1);
        if (families.isEmpty()) {
            return root;
        }
        IdentityHashMap<Plan, Plan> reads = new IdentityHashMap<>();
        Shares shares = new Shares();
        families.forEach(family -> merge(family, reads, shares, context.ids()));
        return shares.around(replace(root, reads));
    }

    private static void collect(Plan plan, List<List<Aggregate>> families) {
        plan.inputs().forEach(input -> collect(input, families));
        if (plan instanceof Aggregate aggregate && aggregate.keys().isEmpty() && canShareRows(aggregate)) {
            for (List<Aggregate> family : families) {
                if (family.size() < MOST_MEMBERS
                        && fuse(Expressions.concat(family, List.of(aggregate))).isPresent()) {
                    family.add(aggregate);
                    return;
                }
            }
            families.add(new ArrayList<>(List.of(aggregate)));
        }
    }

    /** The arguments of a call may fail, as its filter guards them. Nothing else may. */
    private static boolean canShareRows(Aggregate aggregate) {
        return Plans.isDeterministic(aggregate)
                && aggregate.aggregations().stream()
                        .noneMatch(each -> each.call().filter().canFail())
                && !Plans.anyMatch(aggregate.input(), plan -> Plans.canFail(plan) || !Plans.isDeterministic(plan));
    }

    private static Optional<Fusion> fuse(List<Aggregate> family) {
        return Fusion.of(family.stream().map(Aggregate::input).toList());
    }

    private static void merge(List<Aggregate> family, IdentityHashMap<Plan, Plan> reads, Shares shares, Ids ids) {
        Fusion fusion = fuse(family).orElseThrow();
        List<Aggregation> merged = new ArrayList<>();
        for (int i = 0; i < family.size(); i++) {
            Fusion.Member member = fusion.members().get(i);
            for (Aggregation aggregation : family.get(i).aggregations()) {
                AggregateCall call = aggregation.call().mapExpressions(member::translate);
                Expression filter = And.of(Expressions.concat(member.conjuncts(), List.of(call.filter())));
                merged.add(new Aggregation(
                        ids.copy(aggregation.column()), call.over(call.arguments(), call.distinct(), filter)));
            }
        }
        Plan producer = new Aggregate(fusion.plan(), List.of(), List.copyOf(merged));
        int id = ids.share();
        shares.add(id, producer, producer.output());
        for (Aggregate member : family) {
            List<ColumnRef> columns = family.stream()
                    .flatMap(each -> each.output().stream())
                    .map(column -> member.output().contains(column) ? column : ids.copy(column))
                    .toList();
            reads.put(member, new SharedRead(id, columns));
        }
    }

    private static Plan replace(Plan plan, IdentityHashMap<Plan, Plan> reads) {
        Plan read = reads.get(plan);
        return read != null ? read : plan.mapInputs(input -> replace(input, reads));
    }
}
