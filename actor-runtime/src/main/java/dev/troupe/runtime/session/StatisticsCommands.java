package dev.troupe.runtime.session;

import dev.troupe.optimizer.analyze.Analyzer;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.storage.catalog.CatalogSnapshot;
import dev.troupe.storage.catalog.OpenTable;
import dev.troupe.storage.catalog.StoredTable;
import dev.troupe.storage.table.ColumnStatistics;
import dev.troupe.storage.table.SampledTable;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.CatalogCommand.Targets;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The statements that collect, show and drop statistics. */
final class StatisticsCommands {
    private static final int SHOWN_QUANTILES = 8;

    private record Target(StoredTable table, List<Integer> columns) {
        List<String> names(List<Integer> positions) {
            return positions.stream().map(table.schema().names()::get).toList();
        }
    }

    private final CommandQueries queries;
    private final StatementScope scope;

    StatisticsCommands(CommandQueries queries) {
        this.queries = queries;
        scope = queries.scope();
    }

    void create(CatalogCommand.CreateStatistics create) {
        for (Target target : targets(create.targets())) {
            OpenTable table = target.table().open();
            List<Integer> columns = target.columns().stream()
                    .filter(column ->
                            !create.ifNotExists() || table.collected(column).isEmpty())
                    .toList();
            if (!columns.isEmpty()) {
                double share = Math.max(
                        create.sample().ratio(), (double) create.sample().rows() / Math.max(1, table.rowCount()));
                Query rows = Analyzer.scan(share < 1 ? new SampledTable(table, share) : table, columns);
                queries.run(rows, queries.catalog().survey(target.table(), table, rows.schema()));
            }
        }
    }

    void drop(CatalogCommand.DropStatistics drop) {
        List<Target> targets = targets(drop.targets());
        queries.catalog()
                .update(change -> targets.forEach(
                        target -> change.dropStatistics(target.table().name(), target.names(target.columns()))));
    }

    Reply show(CatalogCommand.ShowStatistics show) {
        List<StructField> fields = new ArrayList<>(List.of(
                new StructField("identifier", Primitive.STRING, false),
                new StructField("type", Primitive.STRING),
                new StructField("count", Primitive.BIGINT, false),
                new StructField("null_count", Primitive.BIGINT),
                new StructField("ndv", Primitive.BIGINT),
                new StructField("min", Primitive.STRING),
                new StructField("max", Primitive.STRING),
                new StructField("avg_byte_size", Primitive.DOUBLE)));
        if (show.detailed()) {
            fields.addAll(List.of(
                    new StructField("histogram", Primitive.STRING),
                    new StructField("frequent_values", Primitive.STRING)));
        }
        Reply reply = Reply.of(fields.toArray(StructField[]::new));
        for (Target target : targets(show.targets())) {
            OpenTable table = target.table().open();
            long rows = table.rowCount();
            if (!show.detailed()) {
                reply.row(table.name() + ".*", null, rows, null, null, null, null, null);
            }
            for (int column : target.columns()) {
                StructField field = table.schema().field(column);
                table.collected(column)
                        .ifPresent(statistics ->
                                reply.row(Arrays.copyOf(cells(table.name(), field, rows, statistics), fields.size())));
            }
        }
        return reply;
    }

    private @Nullable Object[] cells(String table, StructField field, long rows, ColumnStatistics statistics) {
        DataType type = field.dataType();
        long nulls = Math.round(rows * statistics.nullFraction());
        List<Double> bounds = statistics.spread().quantiles();
        String histogram = bounds.isEmpty()
                ? null
                : IntStream.rangeClosed(0, SHOWN_QUANTILES)
                        .mapToObj(i -> text(valueAt(bounds.get(i * (bounds.size() - 1) / SHOWN_QUANTILES), type), type))
                        .collect(Collectors.joining(", "));
        String frequent = statistics.spread().frequent().stream()
                .map(entry -> text(entry.value(), type) + ": " + Math.round(entry.share() * (rows - nulls)))
                .collect(Collectors.joining(", "));
        return new @Nullable Object[] {
            table + "." + field.name(),
            ShowCommands.typeName(type),
            rows,
            nulls,
            Math.round(statistics.distinct()),
            text(statistics.min(), type),
            text(statistics.max(), type),
            statistics.averageBytes(),
            histogram,
            frequent.isEmpty() ? null : frequent
        };
    }

    private @Nullable String text(@Nullable Object value, DataType type) {
        return value == null ? null : ShowCommands.text(value, type, scope.zone());
    }

    /** The value at a position on a histogram's axis. */
    private static Object valueAt(double position, DataType type) {
        if (type instanceof DecimalType decimal) {
            return BigDecimal.valueOf(position).setScale(decimal.scale(), RoundingMode.HALF_UP);
        }
        return type.isFloatingPoint() ? (Object) position : (Object) (long) position;
    }

    private List<Target> targets(Targets targets) {
        CatalogSnapshot catalog = scope.catalog();
        return switch (targets) {
            case Targets.AllIn(String schema) ->
                catalog.names(catalog.requireSchema(Objects.requireNonNullElse(schema, scope.schema()))).stream()
                        .flatMap(name -> catalog.table(name).stream())
                        .map(table -> target(table, List.of()))
                        .toList();
            case Targets.Columns(List<String> table, List<String> columns) ->
                List.of(target(scope.stored(table), columns));
        };
    }

    private static Target target(StoredTable table, List<String> columns) {
        return new Target(
                table,
                table.positions(columns.isEmpty() ? table.schema().names() : columns).stream()
                        .distinct()
                        .toList());
    }
}
