package dev.troupe.optimizer.normalize.share;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.PlanProperties;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Shares;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.TopN;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds the subplans that an analyzed query has several times, and computes chosen ones once. */
public final class Repeats {
    private final PlanProperties properties = new PlanProperties();
    private final IdentityHashMap<Plan, Integer> hashes = new IdentityHashMap<>();

    /** The plans that could be shared, by their hash; those of inputs first. */
    private final Map<Integer, List<Plan>> alike = new LinkedHashMap<>();

    private final Set<Integer> outermost = new HashSet<>();

    /** The plans that read a share of the analyzer's, and so cannot move out from under it. */
    private final Set<Plan> reading = Collections.newSetFromMap(new IdentityHashMap<>());

    private Repeats() {}

    /** Those that contain others come first. A part of a repeat counts only if it also stands elsewhere. */
    public static List<Repeat> find(Query query) {
        if (!hasLeafTwice(query.plan(), new HashSet<>())) {
            return List.of();
        }
        Repeats finder = new Repeats();
        finder.index(query.plan());
        finder.findOutermost(query.plan(), 1);
        List<Repeat> repeats = new ArrayList<>();
        finder.alike.forEach((hash, plans) -> {
            if (finder.outermost.contains(hash)) {
                classes(plans)
                        .forEach(copies -> repeats.add(new Repeat(query.ids().share(), copies)));
            }
        });
        return repeats.reversed();
    }

    /** The query with a read of one {@link Share} in place of the copies of each repeat. */
    public static Query share(Query query, List<Repeat> repeats) {
        if (repeats.isEmpty()) {
            return query;
        }
        Replacement sharing = new Replacement(query.ids());
        repeats.forEach(repeat -> repeat.copies().forEach(copy -> sharing.byCopy.put(copy, repeat.id())));
        return query.withPlan(sharing.shares.around(sharing.rewrite(query.plan())));
    }

    private static boolean hasLeafTwice(Plan plan, Set<String> seen) {
        for (Plan input : plan.inputs()) {
            if (hasLeafTwice(input, seen)) {
                return true;
            }
        }
        return plan.inputs().isEmpty()
                && !seen.add(plan instanceof Scan scan ? scan.table().name() : "");
    }

    private int index(Plan plan) {
        int hash = PlanMatch.hash(plan);
        for (Plan input : plan.inputs()) {
            hash = 31 * Integer.rotateLeft(hash, 7) + index(input);
        }
        hashes.put(plan, hash);
        if (plan instanceof SharedRead || plan.inputs().stream().anyMatch(reading::contains)) {
            reading.add(plan);
        } else if (isWorthSharing(plan) && properties.free(plan).isEmpty()) {
            alike.computeIfAbsent(hash, _ -> new ArrayList<>()).add(plan);
        }
        return hash;
    }

    /** Reading a table again costs no more than reading a copy of it, and a share would lose an order. */
    private static boolean isWorthSharing(Plan plan) {
        boolean works = false;
        boolean filtered = false;
        Plan top = plan;
        for (;
                top instanceof Project || top instanceof Filter || top instanceof Limit;
                top = top.inputs().getFirst()) {
            filtered |= top instanceof Filter;
            works = works || !Plans.isDeterministic(top);
        }
        return switch (top) {
            case Sort _, TopN _ -> false;
            case Scan _, Rows _ -> works;
            case Join join -> works || filtered || !join.condition().equals(Literal.TRUE);
            default -> true;
        };
    }

    private void findOutermost(Plan plan, int copiesAbove) {
        Integer hash = Objects.requireNonNull(hashes.get(plan));
        int copies = alike.getOrDefault(hash, List.of()).size();
        if (copies > copiesAbove) {
            outermost.add(hash);
        }
        for (Plan input : plan.inputs()) {
            findOutermost(input, Math.max(copies, copiesAbove));
        }
    }

    private static List<List<Plan>> classes(List<Plan> plans) {
        List<List<Plan>> classes = new ArrayList<>();
        for (Plan plan : plans) {
            classes.stream()
                    .filter(copies -> PlanMatch.areSame(copies.getFirst(), plan))
                    .findFirst()
                    .ifPresentOrElse(copies -> copies.add(plan), () -> classes.add(new ArrayList<>(List.of(plan))));
        }
        classes.removeIf(copies -> copies.size() == 1);
        return classes;
    }

    private static final class Replacement {
        private final IdentityHashMap<Plan, Integer> byCopy = new IdentityHashMap<>();
        private final Set<Integer> produced = new HashSet<>();
        private final Shares shares = new Shares();
        private final Ids ids;

        Replacement(Ids ids) {
            this.ids = ids;
        }

        Plan rewrite(Plan plan) {
            Integer id = byCopy.get(plan);
            if (id == null) {
                return plan.mapInputs(this::rewrite);
            }
            if (produced.add(id)) {
                // The read takes over the copy's columns, which the rest of the query refers to.
                Map<ColumnRef, ColumnRef> names = new LinkedHashMap<>();
                plan.output().forEach(column -> names.put(column, ids.copy(column)));
                shares.add(id, Plans.rename(plan.mapInputs(this::rewrite), names), List.copyOf(names.values()));
            }
            return new SharedRead(id, plan.output());
        }
    }
}
