package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.Coercion;
import dev.troupe.columnar.function.MissingFunctions;
import dev.troupe.columnar.function.nested.Generators;
import dev.troupe.columnar.vector.Values;
import dev.troupe.optimizer.analyze.Environment.Definition;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.RangeTable;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.text.Suggestions;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Analyzes the relations that have no input: tables, views, files and rows that are written out. */
final class Sources {
    /** Before a path, as in {@code orc.`data/orders`}. Whether the format can be read is for the namespace to say. */
    private static final Set<String> FORMATS = Set.of("orc", "parquet", "csv", "json");

    /** Start, end, step, and Spark's number of partitions, which has no bearing on the rows. */
    private static final int MOST_RANGE_ARGUMENTS = 4;

    /** A longer list of the program's rows is a table. As constants, each pass over the plan would visit each value. */
    private static final int MOST_CONSTANT_ROWS = 100;

    private Sources() {}

    /** The type that queries see for a stored one. */
    static DataType inQueries(DataType type) {
        return type.queried();
    }

    /** The constant for a value as a {@link Row} holds it. */
    static Literal literal(@Nullable Object value, DataType type) {
        return new Literal(Values.fromExternal(value, type), inQueries(type));
    }

    static Analyzed named(Relation.Named named, Environment environment) {
        List<String> name = named.name();
        if (name.size() == 1) {
            Optional<Definition> definition = environment
                    .visibleDefinitions()
                    .filter(candidate -> candidate.name().equalsIgnoreCase(name.getFirst()))
                    .findFirst();
            if (definition.isPresent()) {
                return definition.get().use().get();
            }
            Relation view = environment.views().get(Scope.key(name.getFirst()));
            if (view != null) {
                return Relations.qualified(Relations.analyze(view, environment.ofView()), name);
            }
        }
        Analysis analysis = environment.analysis();
        List<String> full = name.size() == 1 ? List.of(environment.schema(), name.getFirst()) : name;
        Optional<Table> table = placed(() -> analysis.table(full), named.origin());
        if (table.isPresent()) {
            return table(table.get(), full, analysis);
        }
        Optional<Relation> stored = analysis.storedView(full);
        if (stored.isPresent()) {
            return Relations.qualified(
                    placed(() -> Relations.analyze(stored.get(), environment.ofView()), named.origin()), full);
        }
        if (name.size() == 2 && FORMATS.contains(Scope.key(name.getFirst()))) {
            return read(
                    new Relation.Read(Scope.key(name.getFirst()), List.of(name.getLast()), Map.of(), named.origin()),
                    analysis);
        }
        List<String> known = new ArrayList<>(analysis.tableNames());
        known.addAll(environment.views().keySet());
        environment.visibleDefinitions().forEach(definition -> known.add(definition.name()));
        String text = String.join(".", name);
        throw new TroupeException(
                ErrorCode.TABLE_OR_VIEW_NOT_FOUND,
                "There is no table or view `" + text + "`." + Suggestions.didYouMean(text, known),
                named.origin());
    }

    static Analyzed read(Relation.Read read, Analysis analysis) {
        return table(placed(() -> analysis.read(read), read.origin()), List.of(), analysis);
    }

    static Analyzed function(Relation.TableFunction call, Environment environment) {
        if (Generators.has(Scope.key(call.name()))) {
            return Generation.source(call, environment);
        }
        if (!call.name().equalsIgnoreCase("range")) {
            MissingFunctions.refuse(Scope.key(call.name()), call.origin());
            throw new TroupeException(
                    ErrorCode.UNRESOLVED_ROUTINE,
                    "There is no table function `" + call.name() + "`."
                            + Suggestions.didYouMean(call.name(), List.of("range")),
                    call.origin());
        }
        int count = call.arguments().size();
        if (count == 0 || count > MOST_RANGE_ARGUMENTS) {
            throw new TroupeException(
                    ErrorCode.WRONG_NUM_ARGS,
                    "Write range(end), range(start, end) or range(start, end, step).",
                    call.origin());
        }
        Binder binder = new Binder(environment, "the arguments of range", new Scope(List.of()));
        CallContext context = environment.analysis().context(call.origin());
        long[] numbers = call.arguments().stream()
                .mapToLong(argument -> {
                    if (Evaluator.fold(Coercion.implicit(binder.constant(argument), Primitive.BIGINT, context))
                                    .value()
                            instanceof Long number) {
                        return number;
                    }
                    throw new TroupeException(
                            ErrorCode.INVALID_PARAMETER_VALUE, "An argument of range is NULL.", call.origin());
                })
                .toArray();
        Table range = placed(
                () -> count == 1
                        ? new RangeTable(0, numbers[0], 1)
                        : new RangeTable(numbers[0], numbers[1], count == 2 ? 1 : numbers[2]),
                call.origin());
        return table(range, List.of(), environment.analysis());
    }

    static Analyzed values(Relation.Values values, Environment environment) {
        Analysis analysis = environment.analysis();
        Binder binder = new Binder(environment, "VALUES", new Scope(List.of()));
        int width = values.rows().getFirst().size();
        List<List<Expression>> rows = new ArrayList<>();
        for (List<Expr> row : values.rows()) {
            if (row.size() != width) {
                throw new TroupeException(
                        ErrorCode.NUM_COLUMNS_MISMATCH,
                        "Row %d of VALUES has %d value(s), but the first has %d."
                                .formatted(rows.size() + 1, row.size(), width),
                        values.origin());
            }
            rows.add(row.stream()
                    .map(value -> withoutSubquery(binder.bind(value)))
                    .collect(Collectors.toCollection(ArrayList::new)));
        }
        List<ColumnRef> columns = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            int position = i;
            String name = values.rows().getFirst().get(i) instanceof Expr.Alias alias ? alias.name() : "col" + (i + 1);
            DataType type = Analysis.commonType(
                    rows.stream().map(row -> row.get(position)).toList(),
                    "column " + (i + 1) + " of VALUES",
                    values.origin());
            rows.forEach(row -> row.set(position, analysis.cast(row.get(position), type, values.origin())));
            columns.add(analysis.ids().column(name, type));
            analysis.facts()
                    .setNullable(
                            columns.getLast(),
                            rows.stream().anyMatch(row -> analysis.facts().isNullable(row.get(position))));
        }
        return leaf(
                new Rows(List.copyOf(columns), rows.stream().map(List::copyOf).toList()), List.of());
    }

    static Analyzed local(Relation.Local local, Analysis analysis) {
        List<StructField> fields = local.schema().fields();
        if (local.rows().size() > MOST_CONSTANT_ROWS) {
            return leaf(analysis.list(local), fields, List.of(), analysis);
        }
        List<ColumnRef> columns =
                fields.stream().map(field -> column(field, analysis.ids())).toList();
        List<List<Expression>> rows = local.rows().stream()
                .map(row -> IntStream.range(0, fields.size())
                        .<Expression>mapToObj(
                                i -> literal(row.get(i), fields.get(i).dataType()))
                        .toList())
                .toList();
        IntStream.range(0, fields.size())
                .forEach(i -> analysis.facts()
                        .setNullable(columns.get(i), fields.get(i).nullable()));
        return leaf(new Rows(columns, rows), List.of());
    }

    static Scan scan(Table table, List<Integer> ordinals, Ids ids) {
        StructType schema = table.schema();
        return new Scan(
                table, ordinals.stream().map(i -> column(schema.field(i), ids)).toList(), ordinals);
    }

    static Analyzed table(Table table, List<String> qualifier, Analysis analysis) {
        return leaf(table, table.schema().fields(), qualifier, analysis);
    }

    /** All columns of a table, as {@code fields}. */
    private static Analyzed leaf(Table table, List<StructField> fields, List<String> qualifier, Analysis analysis) {
        List<ColumnRef> columns =
                fields.stream().map(field -> column(field, analysis.ids())).toList();
        for (int i = 0; i < fields.size(); i++) {
            analysis.facts().declare(columns.get(i), fields.get(i));
        }
        return leaf(
                new Scan(
                        table,
                        columns,
                        IntStream.range(0, fields.size()).boxed().toList()),
                qualifier);
    }

    private static ColumnRef column(StructField field, Ids ids) {
        return ids.column(field.name(), inQueries(field.dataType()));
    }

    private static Analyzed leaf(Plan plan, List<String> qualifier) {
        return new Analyzed(
                plan,
                new Scope(plan.output().stream()
                        .map(column -> new Field(qualifier, column.name(), column))
                        .toList()));
    }

    private static Expression withoutSubquery(Bound value) {
        if (!value.subqueries().isEmpty()) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "VALUES cannot hold a subquery. Write SELECT instead.",
                    value.origin());
        }
        return value.value();
    }

    private static <T> T placed(Supplier<T> lookUp, Origin origin) {
        try {
            return lookUp.get();
        } catch (TroupeException e) {
            throw e.at(origin);
        }
    }
}
