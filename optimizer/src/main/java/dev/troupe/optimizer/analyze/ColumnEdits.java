package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Analyzes the DataFrame calls that add, drop or rename columns and keep the rest. */
final class ColumnEdits {
    private ColumnEdits() {}

    static Analyzed withColumns(Relation.WithColumns with, Analyzed input, Environment environment) {
        Analysis analysis = environment.analysis();
        Windows windows = new Windows(analysis);
        Binder binder = new Binder(environment, "withColumn", input.scope()).allowing(windows);
        PlanBuilder builder = new PlanBuilder(input.plan(), analysis);
        Map<String, Field> added = new LinkedHashMap<>();
        for (Expr.Alias column : with.columns()) {
            Bound value = binder.bind(column.value());
            windows.place(builder, UnaryOperator.identity());
            Field field = new Field(column.name(), builder.define(value, column.name()));
            if (added.put(Scope.key(column.name()), field) != null) {
                throw new TroupeException(
                        ErrorCode.COLUMN_ALREADY_EXISTS,
                        "The column `" + column.name() + "` is given twice.",
                        Origins.of(column));
            }
        }
        List<Field> fields = new ArrayList<>();
        input.scope().fields().forEach(field -> fields.add(added.getOrDefault(Scope.key(field.name()), field)));
        input.scope().fields().forEach(field -> added.remove(Scope.key(field.name())));
        fields.addAll(added.values());
        Scope scope = input.scope().project(fields);
        return new Analyzed(builder.build(scope.columns()), scope);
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
