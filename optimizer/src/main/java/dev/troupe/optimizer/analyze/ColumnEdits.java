package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Analyzes the DataFrame calls that add, drop or rename columns and keep the rest. */
final class ColumnEdits {
    /** A builder limits the levels of one operator, and a chain has a limit of its own. */
    private static final int STEPS_PER_BUILDER = 64;

    private ColumnEdits() {}

    /** Programs add columns in loops, so a chain of such calls is walked, and becomes as few projections as it can. */
    static Analyzed withColumns(Relation.WithColumns last, Environment environment) {
        Analysis analysis = environment.analysis();
        Deque<Relation.Tagged> earlier = new ArrayDeque<>();
        Relation source = last.input();
        while (source instanceof Relation.Tagged tagged
                && tagged.input() instanceof Relation.WithColumns with
                && !analysis.isCached(tagged.tag())) {
            earlier.push(tagged);
            source = with.input();
        }
        analysis.enterChain(earlier.size());
        Analyzed input = Relations.analyze(source, environment);
        analysis.leaveChain(earlier.size());
        PlanBuilder builder = new PlanBuilder(input.plan(), analysis);
        Scope scope = input.scope();
        int steps = 0;
        for (Relation.Tagged step : earlier) {
            if (++steps % STEPS_PER_BUILDER == 0) {
                builder = new PlanBuilder(builder.build(), analysis);
            }
            scope = withColumns((Relation.WithColumns) step.input(), scope, builder, environment);
            analysis.tags().add(step.tag(), scope);
        }
        scope = withColumns(last, scope, builder, environment);
        return new Analyzed(builder.build(), scope);
    }

    private static Scope withColumns(
            Relation.WithColumns with, Scope input, PlanBuilder builder, Environment environment) {
        Windows windows = new Windows(environment.analysis());
        Binder binder = new Binder(environment, "withColumn", input).allowing(windows);
        List<Field> fields = new ArrayList<>(input.fields());
        Set<String> given = new HashSet<>();
        for (Expr.Alias column : with.columns()) {
            if (!given.add(Scope.key(column.name()))) {
                throw new TroupeException(
                        ErrorCode.COLUMN_ALREADY_EXISTS,
                        "The column `" + column.name() + "` is given twice.",
                        Origins.of(column));
            }
            Generation generation = Generation.of(column, binder, environment.analysis());
            Bound value = generation == null
                    ? binder.bind(column.value())
                    : generation.values().getFirst();
            windows.place(builder, UnaryOperator.identity());
            if (generation != null) {
                generation.place(builder, UnaryOperator.identity());
            }
            Field added = new Field(column.name(), builder.define(value, column.name()));
            if (input.findAll(List.of(column.name())).isEmpty()) {
                fields.add(added);
            } else {
                fields.replaceAll(field -> field.name().equalsIgnoreCase(column.name()) ? added : field);
            }
        }
        return input.project(fields);
    }

    static Analyzed drop(Relation.DropColumns drop, Analyzed input, Analysis analysis) {
        Scope scope = input.scope();
        Set<Field> byName = new HashSet<>();
        Set<ColumnRef> byTag = new HashSet<>();
        for (Expr column : drop.columns()) {
            switch (analysis.parsed(column)) {
                case Expr.Name name -> byName.addAll(scope.findAll(name.parts()));
                case Expr.TaggedName name ->
                    analysis.tags().findAll(name, scope).forEach(field -> byTag.add(field.column()));
                default -> {}
            }
        }
        return withFields(
                input,
                scope.fields().stream()
                        .filter(field -> !byName.contains(field) && !byTag.contains(field.column()))
                        .toList());
    }

    static Analyzed rename(Relation.RenameColumn rename, Analyzed input) {
        return withFields(
                input,
                input.scope().fields().stream()
                        .map(field -> field.name().equalsIgnoreCase(rename.from())
                                ? new Field(rename.to(), field.column())
                                : field)
                        .toList());
    }

    static Analyzed renameAll(List<String> names, Analyzed input, Origin origin) {
        List<ColumnRef> columns = input.scope().columns();
        if (names.size() != columns.size()) {
            throw new TroupeException(
                    ErrorCode.NUM_COLUMNS_MISMATCH,
                    "There are %d name(s) for %d column(s).".formatted(names.size(), columns.size()),
                    origin);
        }
        return withFields(
                input,
                IntStream.range(0, names.size())
                        .mapToObj(i -> new Field(names.get(i), columns.get(i)))
                        .toList());
    }

    private static Analyzed withFields(Analyzed input, List<Field> fields) {
        return new Analyzed(input.plan(), input.scope().project(fields));
    }
}
