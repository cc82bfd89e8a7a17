package dev.troupe.jdbc;

import dev.troupe.Row;
import dev.troupe.RowFactory;
import dev.troupe.Session;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists a connection's tables and columns. */
final class TroupeMetaData extends FixedListings {
    private static final String TABLE = "TABLE";
    private static final String VIEW = "VIEW";
    private static final Pattern LIKE_TOKEN = Pattern.compile("\\\\?.", Pattern.DOTALL);

    private final TroupeConnection connection;
    private final String url;

    TroupeMetaData(TroupeConnection connection, String url) {
        this.connection = connection;
        this.url = url;
    }

    /** A table or a view. A temporary view has no schema. */
    private record Entry(@Nullable String schema, String name, String type) {
        String path() {
            return (schema == null ? "" : quoted(schema) + ".") + quoted(name);
        }
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return url;
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        return Listings.of("TABLE_CAT", List.of());
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemaPattern) throws SQLException {
        return Listings.of(
                "TABLE_SCHEM TABLE_CATALOG",
                schemas().stream()
                        .filter(like(schemaPattern))
                        .map(name -> RowFactory.create(name, null))
                        .toList());
    }

    @Override
    public ResultSet getFunctions(
            @Nullable String catalog, @Nullable String schemaPattern, @Nullable String namePattern)
            throws SQLException {
        return Listings.of(
                "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE SPECIFIC_NAME",
                rows("SHOW FUNCTIONS").stream()
                        .map(row -> String.valueOf(row.get(0)))
                        .filter(like(namePattern))
                        .map(name -> RowFactory.create(null, null, name, null, functionResultUnknown, name))
                        .toList());
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        return Listings.of("TABLE_TYPE", List.of(RowFactory.create(TABLE), RowFactory.create(VIEW)));
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            String @Nullable [] types)
            throws SQLException {
        return Listings.of(
                "TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION",
                entries(schemaPattern, tablePattern).stream()
                        .filter(entry -> types == null || Arrays.asList(types).contains(entry.type()))
                        .map(entry -> RowFactory.create(
                                null, entry.schema(), entry.name(), entry.type(), null, null, null, null, null, null))
                        .toList());
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog,
            @Nullable String schemaPattern,
            @Nullable String tablePattern,
            @Nullable String columnPattern)
            throws SQLException {
        Session session = connection.session();
        Predicate<String> wanted = like(columnPattern);
        List<Row> rows = new ArrayList<>();
        for (Entry entry : entries(schemaPattern, tablePattern)) {
            StructType columns =
                    Errors.translated(() -> session.table(entry.path()).schema());
            // A query would see CHAR and VARCHAR as STRING, and NOT NULL wherever no row has a NULL yet.
            List<String> required = entry.type().equals(TABLE)
                    ? rows("SHOW NOT NULL IN " + entry.path()).stream()
                            .map(row -> row.getString(0))
                            .toList()
                    : List.of();
            List<Row> declared = rows("DESCRIBE " + entry.path());
            for (int i = 0; i < columns.size(); i++) {
                StructField field = columns.field(i);
                if (wanted.test(field.name())) {
                    DataType type = field.dataType() == Primitive.STRING
                            ? DataType.fromDDL(String.valueOf(declared.get(i).get(1)))
                            : field.dataType();
                    rows.add(column(
                            entry,
                            new StructField(field.name(), type, !required.contains(field.name())),
                            declared.get(i).get(2),
                            i + 1));
                }
            }
        }
        return Listings.of(
                "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE TYPE_NAME COLUMN_SIZE BUFFER_LENGTH DECIMAL_DIGITS NUM_PREC_RADIX "
                        + "NULLABLE REMARKS COLUMN_DEF SQL_DATA_TYPE SQL_DATETIME_SUB CHAR_OCTET_LENGTH ORDINAL_POSITION IS_NULLABLE "
                        + "SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE IS_AUTOINCREMENT IS_GENERATEDCOLUMN",
                rows);
    }

    @Override
    public ResultSet getPrimaryKeys(@Nullable String catalog, @Nullable String schema, String table)
            throws SQLException {
        List<Row> rows = new ArrayList<>();
        for (Entry entry : tablesNamed(schema, table)) {
            rows("SHOW PRIMARY KEY IN " + entry.path())
                    .forEach(key -> rows.add(
                            RowFactory.create(null, entry.schema(), entry.name(), key.get(0), key.get(1), key.get(2))));
        }
        rows.sort(Comparator.comparing(row -> String.valueOf(row.get(3))));
        return Listings.of("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME KEY_SEQ PK_NAME", rows);
    }

    @Override
    public ResultSet getImportedKeys(@Nullable String catalog, @Nullable String schema, String table)
            throws SQLException {
        return foreignKeys(null, null, schema, table);
    }

    @Override
    public ResultSet getExportedKeys(@Nullable String catalog, @Nullable String schema, String table)
            throws SQLException {
        return foreignKeys(schema, table, null, null);
    }

    @Override
    public ResultSet getCrossReference(
            @Nullable String parentCatalog,
            @Nullable String parentSchema,
            String parent,
            @Nullable String catalog,
            @Nullable String schema,
            String table)
            throws SQLException {
        return foreignKeys(parentSchema, parent, schema, table);
    }

    /** A name that is null stands for any. */
    private ResultSet foreignKeys(
            @Nullable String parentSchema, @Nullable String parent, @Nullable String schema, @Nullable String table)
            throws SQLException {
        List<Row> rows = new ArrayList<>();
        for (Entry entry : tablesNamed(schema, table)) {
            for (Row key : rows("SHOW FOREIGN KEY IN " + entry.path())) {
                if (is(parentSchema, key.get(3)) && is(parent, key.get(4))) {
                    rows.add(RowFactory.create(
                            null,
                            key.get(3),
                            key.get(4),
                            key.get(5),
                            null,
                            entry.schema(),
                            entry.name(),
                            key.get(0),
                            key.get(1),
                            importedKeyNoAction,
                            importedKeyNoAction,
                            key.get(2),
                            null,
                            importedKeyNotDeferrable));
                }
            }
        }
        rows.sort(Comparator.comparing(row -> parent == null ? row.get(1) + "." + row.get(2) : ""));
        return Listings.of(
                "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME KEY_SEQ UPDATE_RULE DELETE_RULE FK_NAME PK_NAME DEFERRABILITY",
                rows);
    }

    private List<Entry> tablesNamed(@Nullable String schema, @Nullable String table) throws SQLException {
        return entries(null, null).stream()
                .filter(entry -> entry.type().equals(TABLE) && is(schema, entry.schema()) && is(table, entry.name()))
                .toList();
    }

    private static boolean is(@Nullable String wanted, @Nullable Object name) {
        return wanted == null || wanted.equalsIgnoreCase(String.valueOf(name));
    }

    private List<String> schemas() throws SQLException {
        return rows("SHOW SCHEMAS").stream()
                .map(row -> String.valueOf(row.get(0)))
                .toList();
    }

    private List<Entry> entries(@Nullable String schemaPattern, @Nullable String tablePattern) throws SQLException {
        Set<Entry> entries = new LinkedHashSet<>();
        for (String schema : schemas()) {
            List<Row> views = rows("SHOW VIEWS IN " + quoted(schema));
            for (Row row : rows("SHOW TABLES IN " + quoted(schema))) {
                boolean isView = views.stream()
                        .anyMatch(view ->
                                Objects.equals(view.get(0), row.get(0)) && Objects.equals(view.get(1), row.get(1)));
                entries.add(new Entry(
                        row.getBoolean(2) ? null : schema, String.valueOf(row.get(1)), isView ? VIEW : TABLE));
            }
        }
        Predicate<String> schemas = like(schemaPattern);
        Predicate<String> tables = like(tablePattern);
        return entries.stream()
                .filter(entry ->
                        schemas.test(Objects.requireNonNullElse(entry.schema(), "")) && tables.test(entry.name()))
                .sorted(Comparator.comparing(Entry::type))
                .toList();
    }

    private List<Row> rows(String sql) throws SQLException {
        Session session = connection.session();
        return Errors.translated(() -> session.sql(sql).collectAsList());
    }

    private static Row column(Entry table, StructField field, @Nullable Object comment, int position) {
        JdbcType type = JdbcType.of(field.dataType());
        return RowFactory.create(
                null,
                table.schema(),
                table.name(),
                field.name(),
                type.code(),
                JdbcType.name(field.dataType()),
                type.precision(),
                null,
                type.scale(),
                10,
                field.nullable() ? columnNullable : columnNoNulls,
                comment,
                null,
                null,
                null,
                null,
                position,
                field.nullable() ? "YES" : "NO",
                null,
                null,
                null,
                null,
                "NO",
                "NO");
    }

    private static Predicate<String> like(@Nullable String pattern) {
        String regex = LIKE_TOKEN
                .matcher(pattern == null ? "%" : pattern)
                .results()
                .map(token -> switch (token.group()) {
                    case "%" -> ".*";
                    case "_" -> ".";
                    default -> Pattern.quote(token.group().replaceFirst("^\\\\", ""));
                })
                .collect(Collectors.joining());
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE | Pattern.DOTALL).asMatchPredicate();
    }

    static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
