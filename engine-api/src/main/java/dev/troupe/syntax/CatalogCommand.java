package dev.troupe.syntax;

import dev.troupe.SaveMode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A statement about the schemas, tables and views of the catalog. Names are as the user wrote them. */
public sealed interface CatalogCommand {
    record CreateSchema(String name, boolean ifNotExists) implements CatalogCommand {}

    record DropSchema(String name, boolean ifExists, boolean cascade) implements CatalogCommand {}

    record UseSchema(String name) implements CatalogCommand {}

    /**
     * Creates a table, and fills it from {@code query} if there is one.
     *
     * @param mode what to do if the name is taken
     */
    record CreateTable(
            List<String> name,
            TableDefinition definition,
            @Nullable Relation query,
            SaveMode mode) implements CatalogCommand {}

    /** Creates an empty managed table with the columns, partitions and layout of {@code model}. */
    record CreateTableLike(List<String> name, List<String> model, SaveMode mode) implements CatalogCommand {}

    /** A view that is kept in the catalog. With no {@code columns}, the query names them. */
    record CreateView(List<String> name, List<String> columns, String sql, Relation query, SaveMode mode)
            implements CatalogCommand {}

    /** A table that holds the rows of {@code sql}, which is the text of its query. With no {@code columns}, the query names them. */
    record CreateMaterializedView(CreateTable table, List<String> columns, String sql) implements CatalogCommand {}

    record RefreshMaterializedView(List<String> name) implements CatalogCommand {}

    record DropMaterializedView(List<String> name, boolean ifExists) implements CatalogCommand {}

    /** With {@code cascade}, the foreign keys that refer to the table go too. */
    record DropTable(List<String> name, boolean ifExists, boolean cascade) implements CatalogCommand {}

    record DropView(List<String> name, boolean ifExists) implements CatalogCommand {}

    record Rename(List<String> name, List<String> newName) implements CatalogCommand {}

    record Alter(List<String> table, Alteration change) implements CatalogCommand {}

    /** Rewrites a table's rows in another layout. */
    record Redistribute(List<String> table, TableDefinition.Layout layout) implements CatalogCommand {}

    /** A change of a table's definition that leaves its files alone. */
    sealed interface Alteration {
        record AddColumns(List<TableDefinition.ColumnDefinition> columns) implements Alteration {}

        record AddKey(TableDefinition.TableKey key) implements Alteration {}

        record DropKey(String name, boolean ifExists) implements Alteration {}

        /** An empty value removes the property. */
        record SetProperties(Map<String, String> properties) implements Alteration {}
    }

    /** An entry of a {@code PARTITION} clause. With no {@code value}, the rows give it. */
    record PartitionValue(String column, @Nullable Expr value) {}

    /** The query's columns go to {@code columns}, or to those of their own names, or to all by position. */
    record Insert(
            List<String> table,
            List<PartitionValue> partition,
            List<String> columns,
            boolean byName,
            Relation query,
            boolean overwrite)
            implements CatalogCommand {}

    /** {@code FROM … INSERT … INSERT …}. Each commits by itself, and all read the tables as they were before the first. */
    record InsertEach(List<Insert> inserts) implements CatalogCommand {}

    /** {@code DELETE} or {@code UPDATE}. Expressions know the table as {@code alias}, and the definitions of a {@code WITH}. */
    record Change(List<Relation.Aliased> definitions, List<String> table, String alias, RowChange change)
            implements CatalogCommand {}

    /** {@code MERGE}, with its changes by the rows that they are for. */
    record Merge(
            List<Relation.Aliased> definitions,
            List<String> table,
            String alias,
            Relation source,
            Expr on,
            List<RowChange> matched,
            List<RowChange> onlyInSource,
            List<RowChange> onlyInTarget)
            implements CatalogCommand {}

    /** Loads CSV files. The {@code options} are those of the CSV reader. */
    record Copy(List<String> table, List<String> columns, String path, Map<String, String> options)
            implements CatalogCommand {}

    /** Removes the rows of the partitions that match any of the clauses. An empty clause matches all rows. */
    record Truncate(List<String> table, List<List<PartitionValue>> clauses) implements CatalogCommand {}

    /** Rewrites a table's small files as larger ones. */
    record Optimize(List<String> table) implements CatalogCommand {}

    /** Removes the files that no table needs any more. */
    record Vacuum() implements CatalogCommand {}

    /** What a statement about statistics applies to. */
    sealed interface Targets {
        /** Every table of a schema, or of the current one if that is null. */
        record AllIn(@Nullable String schema) implements Targets {}

        /** Some columns of a table, or all if the list is empty. */
        record Columns(List<String> table, List<String> columns) implements Targets {}
    }

    /** How much of a table to read: {@code rows} or {@code ratio} of it, whichever is more. */
    record Sample(long rows, double ratio) {
        public static final Sample ALL = new Sample(0, 1);
        public static final Sample DEFAULT = new Sample(40_000_000, 0.01);
    }

    record CreateStatistics(Targets targets, Sample sample, boolean ifNotExists) implements CatalogCommand {}

    /** Asks for what every query finds out by itself: a table's row count, files or partitions. The table must exist. */
    record Refresh(List<String> table) implements CatalogCommand {}

    record DropStatistics(Targets targets) implements CatalogCommand {}

    /** With {@code detailed}, only columns, and with their histograms and frequent values. */
    record ShowStatistics(Targets targets, boolean detailed) implements CatalogCommand {}

    /** In a {@code pattern}, {@code *} is any text and {@code |} stands between alternatives. */
    record ShowSchemas(String pattern) implements CatalogCommand {}

    record ShowTables(@Nullable String schema, String pattern, boolean onlyViews) implements CatalogCommand {}

    /** Lists the built-in functions, those that the user has registered, or both. */
    record ShowFunctions(String pattern, boolean builtIn, boolean registered) implements CatalogCommand {}

    /** Lists one side of a table. */
    record Show(Aspect aspect, List<String> table) implements CatalogCommand {}

    enum Aspect {
        COLUMNS,
        DEFINITION,
        FILES,
        PARTITIONS,
        PRIMARY_KEY,
        FOREIGN_KEY,
        NOT_NULL,
        PROPERTIES
    }

    /** Returns {@code col_name}, {@code data_type} and {@code comment}. */
    record Describe(Relation relation, boolean extended) implements CatalogCommand {}
}
