package dev.troupe.optimizer.cost;

import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.config.JoinStrategy;
import dev.troupe.config.Setting;
import dev.troupe.optimizer.memo.Alternative;
import dev.troupe.optimizer.memo.Choice;
import dev.troupe.optimizer.memo.Group;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.Hint;
import dev.troupe.text.Suggestions;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * What hints and {@code troupe.join.strategy} ask of joins. A wish does not narrow the search: plans are ranked by how
 * many wishes they defy, and then by cost. So each is followed wherever that is legal, and none can make a query fail.
 */
public final class Wishes {
    /** What a hint asks of the join that takes in its relation, and whether that relation must be the build side. */
    private record Method(JoinStrategy strategy, boolean builds) {}

    private static final String LEADING = "LEADING";
    /** The hints that are not about the strategy of a join. Analysis has seen to those about partitions. */
    private static final Set<String> OTHERS = Set.of(LEADING, "PREDPUSH");

    private static final Map<String, Method> METHODS = Map.ofEntries(
            Map.entry("COLOCATE", new Method(JoinStrategy.COLOCATE, false)),
            Map.entry("BUCKET_SHUFFLE", new Method(JoinStrategy.BUCKET_SHUFFLE, false)),
            Map.entry("BROADCAST", new Method(JoinStrategy.BROADCAST, true)),
            Map.entry("BROADCASTJOIN", new Method(JoinStrategy.BROADCAST, true)),
            Map.entry("MAPJOIN", new Method(JoinStrategy.BROADCAST, true)),
            Map.entry("SHUFFLE_REPLICATE_NL", new Method(JoinStrategy.BROADCAST, false)),
            Map.entry("SHUFFLE", new Method(JoinStrategy.SHUFFLE, false)),
            Map.entry("SHUFFLE_HASH", new Method(JoinStrategy.SHUFFLE, true)),
            Map.entry("SHUFFLE_MERGE", new Method(JoinStrategy.SHUFFLE, false)),
            Map.entry("MERGE", new Method(JoinStrategy.SHUFFLE, false)),
            Map.entry("MERGEJOIN", new Method(JoinStrategy.SHUFFLE, false)));

    private sealed interface Wish {
        Hint hint();
    }

    private record Route(Hint hint, Hint.Target target, Method method) implements Wish {}

    /** The {@code relations} are joined to each other before any of them is joined to another. */
    private record Together(Hint hint, List<ColumnSet> relations, ColumnSet all) implements Wish {}

    private final List<Wish> wishes = new ArrayList<>();
    private final List<Hint> hints;
    private final JoinStrategy forced;
    private final int nodes;
    private final IdentityHashMap<Group, ColumnSet> sources = new IdentityHashMap<>();

    public Wishes(List<Hint> hints, JoinStrategy forced, int nodes) {
        this.hints = hints;
        this.forced = nodes == 1 ? JoinStrategy.AUTO : forced;
        this.nodes = nodes;
        for (Hint hint : hints) {
            Method method = METHODS.get(hint.name());
            if (hint.problem() != null) {
                continue;
            }
            if (hint.name().equals(LEADING)) {
                addOrder(hint, hint.targets());
            } else if (method != null && (nodes > 1 || method.builds())) {
                hint.targets().forEach(target -> wishes.add(new Route(hint, target, method)));
            }
        }
    }

    public boolean isEmpty() {
        return wishes.isEmpty() && forced == JoinStrategy.AUTO;
    }

    /** How many wishes a join over these inputs goes against. A hint for it stands in for the setting. */
    int defiedBy(Step.Join join, List<Choice> inputs) {
        int defied = 0;
        boolean hinted = false;
        for (Wish wish : wishes) {
            if (concerns(wish, inputs)) {
                hinted |= wish instanceof Route;
                defied += grants(wish, join, inputs) ? 0 : 1;
            }
        }
        return hinted || fits(forced, join.strategy()) ? defied : defied + 1;
    }

    /** The hint or the setting that has asked for the strategy of this join, if any has. */
    public Optional<String> behind(Step.Join join, List<Choice> inputs) {
        for (Wish wish : wishes) {
            if (wish instanceof Route && concerns(wish, inputs) && grants(wish, join, inputs)) {
                return Optional.of("the hint " + wish.hint().text());
            }
        }
        return forced != JoinStrategy.AUTO && fits(forced, join.strategy())
                ? Optional.of(Setting.JOIN_STRATEGY.key())
                : Optional.empty();
    }

    /** The hints that a whole plan does not follow, each with the reason. */
    public List<String> ignoredBy(Choice plan) {
        Set<String> ignored = new LinkedHashSet<>();
        for (Hint hint : hints) {
            Method method = METHODS.get(hint.name());
            if (method == null && !OTHERS.contains(hint.name())) {
                ignored.add(hint.text() + ": there is no such hint."
                        + Suggestions.didYouMean(hint.name(), new TreeSet<>(METHODS.keySet())));
            } else if (hint.problem() != null) {
                ignored.add(hint.text() + ": " + hint.problem());
            } else if (method != null && nodes == 1 && !method.builds()) {
                ignored.add(hint.text() + ": on one node no rows move");
            }
        }
        for (Wish wish : wishes) {
            obstacle(wish, plan).ifPresent(reason -> ignored.add(wish.hint().text() + ": " + reason));
        }
        return List.copyOf(ignored);
    }

    private Optional<String> obstacle(Wish wish, Choice plan) {
        boolean concerned = false;
        for (Choice node : plan.nodes()) {
            if (node.step() instanceof Step.Join join && concerns(wish, node.inputs())) {
                concerned = true;
                if (!grants(wish, join, node.inputs())) {
                    return Optional.of(
                            wish instanceof Route route
                                    ? "that is not possible for the join with "
                                            + route.target().name() + ", or goes against another hint"
                                    : "that order is not legal, needs a cross product, or is not among those that were searched");
                }
            }
        }
        return concerned ? Optional.empty() : Optional.of("it applies to no join");
    }

    /** Each prefix of the list is joined first. Returns the relations in it, at any depth. */
    private List<ColumnSet> addOrder(Hint hint, List<Hint.Target> targets) {
        List<ColumnSet> prefix = new ArrayList<>();
        for (Hint.Target target : targets) {
            boolean first = prefix.isEmpty();
            prefix.addAll(target.parts().isEmpty() ? List.of(target.columns()) : addOrder(hint, target.parts()));
            if (!first) {
                wishes.add(new Together(
                        hint, List.copyOf(prefix), prefix.stream().reduce(ColumnSet.EMPTY, ColumnSet::union)));
            }
        }
        return prefix;
    }

    private boolean concerns(Wish wish, List<Choice> inputs) {
        ColumnSet left = sources(inputs.get(0).group());
        ColumnSet right = sources(inputs.get(1).group());
        return switch (wish) {
            case Route route ->
                isWithin(left, route.target().columns())
                        != isWithin(right, route.target().columns());
            case Together together ->
                together.all().intersects(left) || together.all().intersects(right);
        };
    }

    private boolean grants(Wish wish, Step.Join join, List<Choice> inputs) {
        return switch (wish) {
            case Route(Hint _, Hint.Target target, Method method) ->
                (nodes == 1 || fits(method.strategy(), join.strategy()))
                        && (!method.builds()
                                || isWithin(sources(inputs.get(join.build()).group()), target.columns()));
            case Together(Hint _, List<ColumnSet> relations, ColumnSet all) -> {
                ColumnSet left = sources(inputs.get(0).group());
                ColumnSet right = sources(inputs.get(1).group());
                yield all.containsAll(left.union(right))
                        || relations.stream().allMatch(left::intersects)
                        || relations.stream().allMatch(right::intersects);
            }
        };
    }

    private static boolean fits(JoinStrategy wished, Operator.Strategy strategy) {
        return switch (wished) {
            case AUTO -> true;
            case COLOCATE -> strategy == Operator.Strategy.COLOCATE || strategy == Operator.Strategy.REPLICATED;
            case BUCKET_SHUFFLE -> strategy == Operator.Strategy.BUCKET_SHUFFLE;
            case BROADCAST -> strategy == Operator.Strategy.BROADCAST || strategy == Operator.Strategy.REPLICATED;
            case SHUFFLE -> strategy == Operator.Strategy.SHUFFLE;
        };
    }

    private static boolean isWithin(ColumnSet side, ColumnSet relation) {
        return !side.isEmpty() && relation.containsAll(side);
    }

    /** The columns with which a group's rows enter the plan. They tell which of the query's relations it is made of. */
    private ColumnSet sources(Group group) {
        ColumnSet known = sources.get(group);
        if (known == null) {
            Alternative first = group.alternatives().getFirst();
            known = switch (first.operator()) {
                case Logical.Read read -> ColumnSet.of(read.scan().output());
                case Logical.Reuse reuse -> ColumnSet.of(reuse.columns());
                case Logical.Whole(Operator.Constants constants) -> ColumnSet.of(constants.columns());
                default -> first.inputs().stream().map(this::sources).reduce(ColumnSet.EMPTY, ColumnSet::union);
            };
            sources.put(group, known);
        }
        return known;
    }
}
