package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.vector.Values;
import dev.troupe.optimizer.analyze.Analyzer;
import dev.troupe.storage.catalog.CatalogSnapshot;
import dev.troupe.storage.catalog.Materialization;
import dev.troupe.storage.catalog.OpenTable;
import dev.troupe.storage.catalog.StoredTable;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.Split;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.text.RowText;
import dev.troupe.text.Secrets;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements that list what the catalog has. Their columns are Spark's, where it has the statement. */
final class ShowCommands {
    private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";

    private static final String REDACTED = "*********(redacted)";

    private final StatementScope scope;

    ShowCommands(StatementScope scope) {
        this.scope = scope;
    }

    static String typeName(DataType type) {
        return type.sql().toLowerCase(Locale.ROOT);
    }

    /** A value of the engine as a query would show it. */
    static String text(Object value, DataType type, ZoneId zone) {
        Row row = new Row(
                StructType.of(new StructField("value", type.queried())),
                new @Nullable Object[] {Values.toExternal(value, type)});
        return RowText.cells(row, zone, "NULL").getFirst();
    }

    Reply schemas(CatalogCommand.ShowSchemas show) {
        Reply reply = Reply.of(string("namespace"));
        scope.catalog().schemas().stream().filter(matching(show.pattern())).forEach(reply::row);
        return reply;
    }

    Reply tables(CatalogCommand.ShowTables show) {
        CatalogSnapshot catalog = scope.catalog();
        String schema = catalog.requireSchema(Objects.requireNonNullElse(show.schema(), scope.schema()));
        Predicate<String> wanted = matching(show.pattern());
        Reply reply = Reply.of(
                string("namespace"),
                string(show.onlyViews() ? "viewName" : "tableName"),
                new StructField("isTemporary", Primitive.BOOLEAN, false));
        catalog.names(schema).stream()
                .filter(name -> wanted.test(name.table())
                        && (!show.onlyViews() || catalog.view(name).isPresent()))
                .forEach(name -> reply.row(schema, name.table(), false));
        scope.views().keySet().stream().filter(wanted).sorted().forEach(view -> reply.row("", view, true));
        return reply;
    }

    Reply functions(CatalogCommand.ShowFunctions show) {
        Reply reply = Reply.of(string("function"));
        Stream.concat(
                        show.builtIn() ? Analyzer.functions() : Stream.empty(),
                        show.registered() ? scope.functions().keySet().stream() : Stream.empty())
                .filter(matching(show.pattern()))
                .distinct()
                .sorted()
                .forEach(reply::row);
        return reply;
    }

    Reply aspect(CatalogCommand.Show show) {
        List<String> name = show.table();
        return switch (show.aspect()) {
            case COLUMNS -> {
                Reply reply = Reply.of(string("col_name"));
                scope.analyze(new Relation.Named(name, Origin.UNKNOWN))
                        .schema()
                        .names()
                        .forEach(reply::row);
                yield reply;
            }
            case DEFINITION -> {
                TableName stored = scope.storedName(name);
                yield Reply.of(string("createtab_stmt"))
                        .row(scope.catalog()
                                .view(stored)
                                .map(view -> DefinitionText.of(stored, view))
                                .or(() -> scope.catalog()
                                        .materialization(stored)
                                        .map(view -> DefinitionText.of(
                                                stored, scope.stored(name).definition(), view.text())))
                                .orElseGet(() -> DefinitionText.of(
                                        stored, scope.stored(name).definition())));
            }
            case FILES -> files(scope.stored(name));
            case PARTITIONS -> partitions(scope.stored(name));
            case PRIMARY_KEY -> {
                Reply reply = Reply.of(
                        string("col_name"), new StructField("position", Primitive.INT, false), string("constraint"));
                for (TableDefinition.TableKey key :
                        scope.stored(name).definition().keys()) {
                    if (key instanceof TableDefinition.TableKey.Unique unique && unique.primary()) {
                        key.columns()
                                .forEach(column ->
                                        reply.row(column, key.columns().indexOf(column) + 1, key.name()));
                    }
                }
                yield reply;
            }
            case FOREIGN_KEY -> foreignKeys(scope.stored(name));
            case NOT_NULL -> {
                Reply reply = Reply.of(string("col_name"));
                scope.stored(name).schema().fields().stream()
                        .filter(column -> !column.nullable())
                        .forEach(column -> reply.row(column.name()));
                yield reply;
            }
            case PROPERTIES -> {
                Reply reply = Reply.of(string("key"), string("value"));
                properties(scope.stored(name).definition()).forEach(reply::row);
                yield reply;
            }
        };
    }

    Reply describe(CatalogCommand.Describe describe) {
        Reply reply = Reply.of(string("col_name"), string("data_type"), new StructField("comment", Primitive.STRING));
        // A query would see a table's CHAR and VARCHAR columns as STRING.
        Optional<StoredTable> stored =
                describe.relation() instanceof Relation.Named named && !scope.isView(named.name())
                        ? scope.catalog().table(scope.nameOf(named.name()))
                        : Optional.empty();
        if (stored.isEmpty()) {
            scope.analyze(describe.relation())
                    .schema()
                    .fields()
                    .forEach(column -> reply.row(column.name(), typeName(column.dataType()), null));
            return reply;
        }
        StoredTable table = stored.get();
        List<TableDefinition.ColumnDefinition> columns = table.definition().columns();
        Consumer<TableDefinition.ColumnDefinition> list = column ->
                reply.row(column.field().name(), typeName(column.field().dataType()), column.comment());
        columns.forEach(list);
        if (!table.definition().partitionColumns().isEmpty()) {
            reply.row("# Partition Information", "", "").row("# col_name", "data_type", "comment");
            table.positions(table.definition().partitionColumns()).stream()
                    .map(columns::get)
                    .forEach(list);
        }
        if (describe.extended()) {
            reply.row("", "", "").row("# Detailed Table Information", "", "");
            details(table, scope.catalog().materialization(table.name()))
                    .forEach((key, value) -> reply.row(key, value, ""));
        }
        return reply;
    }

    private static Map<String, String> details(StoredTable table, Optional<Materialization> view) {
        TableDefinition definition = table.definition();
        Map<String, String> details = new LinkedHashMap<>();
        details.put("Database", table.name().schema());
        details.put("Table", table.name().table());
        details.put("Type", view.isPresent() ? "MATERIALIZED_VIEW" : table.isManaged() ? "MANAGED" : "EXTERNAL");
        details.put("View Text", view.map(each -> each.text().sql()).orElse(""));
        details.put("Provider", definition.format());
        details.put("Layout", DefinitionText.of(definition.layout()));
        details.put(
                "Constraints",
                definition.keys().stream().map(DefinitionText::of).collect(Collectors.joining(", ")));
        details.put(
                "Table Properties",
                definition.properties().isEmpty()
                        ? ""
                        : properties(definition).entrySet().toString());
        details.put("Location", table.location());
        details.values().removeIf(String::isEmpty);
        return details;
    }

    private Reply foreignKeys(StoredTable table) {
        Reply reply = Reply.of(
                string("col_name"),
                new StructField("position", Primitive.INT, false),
                string("constraint"),
                string("parent_schema"),
                string("parent_table"),
                string("parent_column"));
        for (TableDefinition.TableKey key : table.definition().keys()) {
            if (key instanceof TableDefinition.TableKey.Foreign foreign) {
                TableName parent = scope.nameOf(foreign.parent());
                for (int i = 0; i < key.columns().size(); i++) {
                    reply.row(
                            key.columns().get(i),
                            i + 1,
                            key.name(),
                            parent.schema(),
                            parent.table(),
                            foreign.parentColumns().get(i));
                }
            }
        }
        return reply;
    }

    private Reply files(StoredTable table) {
        Reply reply = Reply.of(
                string("path"),
                new StructField("partition", Primitive.STRING),
                new StructField("bucket", Primitive.INT),
                new StructField("rows", Primitive.BIGINT),
                new StructField("bytes", Primitive.BIGINT, false));
        OpenTable open = table.open();
        for (DataFile file : open.files()) {
            reply.row(
                    file.identity().path(),
                    file.partition().isEmpty() ? null : partition(open.spec(), file),
                    file.bucket() == Split.NO_BUCKET ? null : file.bucket(),
                    table.isManaged() ? file.rowCount() : null,
                    file.identity().length());
        }
        return reply;
    }

    private Reply partitions(StoredTable table) {
        if (table.definition().partitionColumns().isEmpty()) {
            throw new TroupeException(ErrorCode.INVALID_QUERY, "`" + table.name() + "` is not partitioned.");
        }
        Reply reply = Reply.of(string("partition"));
        OpenTable open = table.open();
        open.files().stream()
                .map(file -> partition(open.spec(), file))
                .distinct()
                .sorted()
                .forEach(reply::row);
        return reply;
    }

    private String partition(FileSpec spec, DataFile file) {
        return IntStream.range(0, file.partition().size())
                .mapToObj(i -> {
                    Literal value = file.partition().get(i);
                    return spec.partitionFields().get(i).name() + "="
                            + (value.value() == null
                                    ? NULL_PARTITION
                                    : text(value.value(), value.type(), scope.zone()));
                })
                .collect(Collectors.joining("/"));
    }

    private static Predicate<String> matching(String pattern) {
        List<List<String>> alternatives = Arrays.stream(
                        pattern.toLowerCase(Locale.ROOT).split("\\|", -1))
                .map(one -> List.of(one.strip().split("\\*", -1)))
                .toList();
        return name -> alternatives.stream().anyMatch(pieces -> matches(name, pieces));
    }

    /** Whether {@code name} is the pieces with any text between them. */
    private static boolean matches(String name, List<String> pieces) {
        if (pieces.size() == 1 || !name.startsWith(pieces.getFirst())) {
            return name.equals(pieces.getFirst());
        }
        int from = 0;
        for (String piece : pieces.subList(0, pieces.size() - 1)) {
            int found = name.indexOf(piece, from);
            if (found < 0) {
                return false;
            }
            from = found + piece.length();
        }
        return name.substring(from).endsWith(pieces.getLast());
    }

    /** A property's value, unless its name marks it as a secret. */
    private static String shown(String key, String value) {
        String setting = key + "='" + value.replaceAll("['\\\\]", "") + "'";
        return Secrets.masked(setting).equals(setting) ? value : REDACTED;
    }

    private static Map<String, String> properties(TableDefinition table) {
        Map<String, String> properties = new TreeMap<>(table.properties());
        properties.replaceAll(ShowCommands::shown);
        return properties;
    }

    private static StructField string(String name) {
        return new StructField(name, Primitive.STRING, false);
    }
}
