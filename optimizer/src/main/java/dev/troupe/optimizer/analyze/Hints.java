package dev.troupe.optimizer.analyze;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.optimizer.plan.Hint;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.syntax.Hint.Argument;
import dev.troupe.syntax.Hint.Count;
import dev.troupe.syntax.Hint.Name;
import dev.troupe.syntax.Hint.Nested;
import dev.troupe.syntax.Relation;
import dev.troupe.text.Suggestions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The hints of one query. It finds the relations that they name, among those that are analyzed below them. */
final class Hints {
    /** A relation with a name, at so many levels below the top of the query. */
    private record Sighting(String name, Plan plan, int depth) {}

    private final List<Hint> resolved = new ArrayList<>();
    private final List<Sighting> sightings = new ArrayList<>();
    private int open;

    List<Hint> all() {
        return List.copyOf(resolved);
    }

    /** Is told of every relation, once it has been analyzed. */
    void saw(Relation relation, Analyzed result, int depth) {
        if (open > 0 && relation instanceof Relation.Named named) {
            sightings.add(new Sighting(named.name().getLast(), result.plan(), depth));
        } else if (open > 0 && relation instanceof Relation.Aliased aliased) {
            sightings.add(new Sighting(aliased.alias(), result.plan(), depth));
        }
    }

    Analyzed analyze(Relation.Hinted hinted, Environment environment) {
        int start = sightings.size();
        open++;
        Analyzed input = Relations.analyze(hinted.input(), environment);
        open--;
        Analyzed result = input;
        // As in Spark, the first of several hints about partitions has the last word.
        for (var hint : hinted.hints().reversed()) {
            Relation.Repartition repartition =
                    Arrangements.of(hint, hinted.input()).orElse(null);
            if (repartition != null) {
                environment.analysis().enterRelation();
                result = Arrangements.repartition(repartition, result, environment);
                environment.analysis().leave();
            } else {
                resolved.add(resolve(
                        hint.name().toUpperCase(Locale.ROOT),
                        hint.arguments(),
                        input.plan(),
                        sightings.subList(start, sightings.size())));
            }
        }
        return result;
    }

    /** A hint without arguments is about all of its {@code input}. */
    private static Hint resolve(String name, List<Argument> arguments, Plan input, List<Sighting> visible) {
        if (arguments.isEmpty()) {
            return new Hint(name, name, List.of(new Hint.Target("its relation", columnsOf(input), List.of())), null);
        }
        List<String> unknown = new ArrayList<>();
        List<Hint.Target> targets = targets(arguments, visible, unknown);
        String problem = unknown.isEmpty()
                ? null
                : "there is no relation `%s`.%s"
                        .formatted(
                                unknown.getFirst(),
                                Suggestions.didYouMean(
                                        unknown.getFirst(),
                                        visible.stream().map(Sighting::name).toList()));
        return new Hint(name, name + text(new Nested(arguments)), targets, problem);
    }

    private static List<Hint.Target> targets(List<Argument> arguments, List<Sighting> visible, List<String> unknown) {
        List<Hint.Target> targets = new ArrayList<>();
        for (Argument argument : arguments) {
            switch (argument) {
                case Name(List<String> parts) ->
                    visible.stream()
                            .filter(each -> each.name().equalsIgnoreCase(parts.getLast()))
                            .min(Comparator.comparingInt(Sighting::depth))
                            .ifPresentOrElse(
                                    found -> targets.add(
                                            new Hint.Target(text(argument), columnsOf(found.plan()), List.of())),
                                    () -> unknown.add(text(argument)));
                case Nested(List<Argument> inner) -> {
                    List<Hint.Target> parts = targets(inner, visible, unknown);
                    targets.add(new Hint.Target(
                            text(argument),
                            parts.stream().map(Hint.Target::columns).reduce(ColumnSet.EMPTY, ColumnSet::union),
                            parts));
                }
                case Count _ -> unknown.add(text(argument));
            }
        }
        return targets;
    }

    private static String text(Argument argument) {
        return switch (argument) {
            case Name(List<String> parts) -> String.join(".", parts);
            case Count(long value) -> Long.toString(value);
            case Nested(List<Argument> inner) ->
                inner.stream().map(Hints::text).collect(Collectors.joining(", ", "(", ")"));
        };
    }

    private static ColumnSet columnsOf(Plan plan) {
        List<ColumnRef> columns = new ArrayList<>();
        Deque<Plan> pending = new ArrayDeque<>(List.of(plan));
        while (!pending.isEmpty()) {
            columns.addAll(Plans.defined(pending.getFirst()));
            pending.addAll(pending.removeFirst().inputs());
        }
        return ColumnSet.of(columns);
    }
}
