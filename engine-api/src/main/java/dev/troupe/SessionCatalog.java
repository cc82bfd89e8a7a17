package dev.troupe;

import dev.troupe.config.Setting;
import dev.troupe.syntax.CacheCommand;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Statement;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The schemas, tables and views that a session sees, with the method names of Spark's {@code Catalog}. A database is a schema. */
public final class SessionCatalog {
    /** A schema. */
    public record Database(String name) {}

    /** A table or a view. A temporary view has no database. */
    public record Table(String name, @Nullable String database, boolean isTemporary) {}

    /** A column of a table or a view. Its type is in Spark's short form, such as {@code array<int>}. */
    public record TableColumn(String name, String dataType, boolean nullable) {}

    private final Session session;

    SessionCatalog(Session session) {
        this.session = session;
    }

    /** The schema in which tables are looked for. */
    public String currentDatabase() {
        return session.settings().get(Setting.SCHEMA);
    }

    /** Changes the schema in which tables are looked for. */
    public void setCurrentDatabase(String name) {
        run(new CatalogCommand.UseSchema(name));
    }

    /** All schemas. */
    public Dataset<Database> listDatabases() {
        return session.createDataset(databases(), Database.class);
    }

    /** Whether there is such a schema. */
    public boolean databaseExists(String name) {
        return databases().stream().anyMatch(database -> database.name().equalsIgnoreCase(name));
    }

    /** The tables and views of the current schema, and the temporary views. */
    public Dataset<Table> listTables() {
        return listTables(currentDatabase());
    }

    /** The tables and views of a schema, and the temporary views. */
    public Dataset<Table> listTables(String database) {
        return session.createDataset(tables(database), Table.class);
    }

    /** Whether there is such a table or view. The name may have a schema. */
    public boolean tableExists(String name) {
        List<String> parts = Names.parts(name);
        return parts.size() == 1
                ? has(currentDatabase(), parts.getFirst(), _ -> true)
                : parts.size() == 2 && tableExists(parts.getFirst(), parts.getLast());
    }

    /** Whether the schema has such a table or view. */
    public boolean tableExists(String database, String name) {
        return databaseExists(database) && has(database, name, table -> !table.isTemporary());
    }

    /** The columns of a table or a view. */
    public Dataset<TableColumn> listColumns(String table) {
        return session.createDataset(
                session.table(table).schema().fields().stream()
                        .map(field ->
                                new TableColumn(field.name(), field.dataType().simpleString(), field.nullable()))
                        .toList(),
                TableColumn.class);
    }

    /** Drops a temporary view, and returns whether there was one. */
    public boolean dropTempView(String name) {
        List<String> parts = List.of(String.join(".", Names.parts(name)));
        boolean exists = has(currentDatabase(), parts.getFirst(), Table::isTemporary);
        if (exists) {
            session.onCache(new CacheCommand.UncacheTable(parts, true));
            run(new CatalogCommand.DropView(parts, true));
        }
        return exists;
    }

    /** The same as {@code CACHE LAZY TABLE}. */
    public void cacheTable(String name) {
        session.onCache(new CacheCommand.CacheTable(Names.parts(name), null, true));
    }

    /** The same as {@code UNCACHE TABLE}. */
    public void uncacheTable(String name) {
        session.onCache(new CacheCommand.UncacheTable(Names.parts(name), false));
    }

    /** Whether the session caches this table or view. */
    public boolean isCached(String name) {
        return session.onCache(new CacheCommand.IsCached(Names.parts(name)))
                .getFirst()
                .getBoolean(0);
    }

    /** Drops all rows that the session has cached. */
    public void clearCache() {
        session.onCache(new CacheCommand.Clear());
    }

    /** Only checks that the table exists: every query sees its files as they are. */
    public void refreshTable(String name) {
        session.table(name);
    }

    private List<Database> databases() {
        return run(new CatalogCommand.ShowSchemas("*")).stream()
                .map(row -> new Database(String.valueOf(row.get(0))))
                .toList();
    }

    private List<Table> tables(String database) {
        return run(new CatalogCommand.ShowTables(database, "*", false)).stream()
                .map(row -> new Table(
                        String.valueOf(row.get(1)), row.getBoolean(2) ? null : row.getString(0), row.getBoolean(2)))
                .toList();
    }

    private boolean has(String database, String name, Predicate<Table> test) {
        return tables(database).stream().anyMatch(table -> table.name().equalsIgnoreCase(name) && test.test(table));
    }

    private List<Row> run(CatalogCommand command) {
        return session.run(new Statement.OnCatalog(command, Origin.caller()));
    }
}
