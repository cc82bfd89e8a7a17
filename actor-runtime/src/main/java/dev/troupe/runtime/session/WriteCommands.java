package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.SaveMode;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.optimizer.analyze.Analyzer;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.storage.Storage;
import dev.troupe.storage.catalog.NewRows;
import dev.troupe.storage.catalog.StoredTable;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.storage.format.FormatOptions;
import dev.troupe.storage.jdbc.Database;
import dev.troupe.storage.load.Destination;
import dev.troupe.storage.load.Load;
import dev.troupe.storage.load.TableSink;
import dev.troupe.storage.store.Locations;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.FileSpec;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.CatalogCommand;
import dev.troupe.syntax.Statement;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The statements that add rows to a directory or to a table that exists, or remove them. */
final class WriteCommands {
    private final CommandQueries queries;
    private final StatementScope scope;
    private long written;

    WriteCommands(CommandQueries queries) {
        this.queries = queries;
        scope = queries.scope();
    }

    Reply toFiles(Statement.Write write) {
        if (write.format().equalsIgnoreCase(Database.FORMAT)) {
            DatabaseWrite.run(write, queries);
            return Reply.nothing();
        }
        Query query = scope.analyze(write.relation());
        FileSpec spec = new FileSpec(
                write.format(),
                FormatOptions.inZone(write.options(), scope.zone()),
                query.schema(),
                ColumnNames.positions(query.schema(), write.partitionColumns()));
        queries.engine().storage().write(spec, write.path(), write.mode()).ifPresent(load -> queries.run(query, load));
        return Reply.nothing();
    }

    /** Fails if the rows do not fit the table, and writes nothing. */
    void check(CatalogCommand.Insert insert) {
        StoredTable table = scope.stored(insert.table());
        rowsOf(insert, table, new StaticPartition(table, insert.partition()));
    }

    private Query rowsOf(CatalogCommand.Insert insert, StoredTable table, StaticPartition partition) {
        Query query = scope.analyze(partition.appendedTo(insert.query()));
        List<String> own = query.schema()
                .names()
                .subList(0, query.schema().size() - partition.columns().size());
        List<String> listed = insert.byName() ? own : insert.columns();
        List<String> columns = listed.isEmpty()
                ? table.schema().names().stream()
                        .filter(column -> !partition.columns().contains(column))
                        .toList()
                : listed;
        if (columns.size() != own.size()) {
            throw new TroupeException(
                    ErrorCode.INSERT_COLUMN_ARITY_MISMATCH,
                    "The rows have %d column(s), and go into %d of `%s`: %s."
                            .formatted(own.size(), columns.size(), table.name(), String.join(", ", columns)));
        }
        return assign(
                query,
                table,
                Stream.concat(columns.stream(), partition.columns().stream()).toList());
    }

    /** Returns how many rows it has written. */
    long insert(CatalogCommand.Insert insert) {
        StoredTable table = scope.stored(insert.table());
        StaticPartition partition = new StaticPartition(table, insert.partition());
        Query rows = rowsOf(insert, table, partition);
        boolean dynamic = scope.settings().get(Setting.DYNAMIC_OVERWRITE)
                && partition.columns().size()
                        < table.definition().partitionColumns().size();
        if (!insert.overwrite()) {
            append(table, rows);
        } else if (table.isManaged()) {
            Predicate<DataFile> fixed = partition.files(queries);
            load(table, rows, added -> dynamic ? StaticPartition.sharedWith(added.files()) : fixed);
        } else if (dynamic || !partition.columns().isEmpty()) {
            throw notManaged(table, "Overwriting single partitions");
        } else {
            toLocation(rows, table.name(), table.definition(), directoryOf(table), SaveMode.Overwrite);
        }
        return written;
    }

    /** Returns how many rows it has written. */
    long copy(CatalogCommand.Copy copy) {
        StoredTable table = scope.stored(copy.table());
        List<String> columns = copy.columns().isEmpty() ? table.schema().names() : copy.columns();
        Table files = queries.engine()
                .storage()
                .openForCopy(
                        copy.path(),
                        FormatOptions.inZone(copy.options(), scope.zone()),
                        new StructType(ColumnNames.fields(table.schema(), columns)));
        append(
                table,
                assign(
                        Analyzer.scan(
                                files,
                                IntStream.range(0, columns.size()).boxed().toList()),
                        table,
                        columns));
        return written;
    }

    void truncate(CatalogCommand.Truncate truncate) {
        StoredTable table = managed(scope.stored(truncate.table()), "TRUNCATE");
        Predicate<DataFile> removed = _ -> false;
        for (List<CatalogCommand.PartitionValue> clause : truncate.clauses()) {
            StaticPartition partition = new StaticPartition(table, clause);
            if (partition.columns().size() < clause.size()) {
                throw new TroupeException(ErrorCode.INVALID_QUERY, "Each column in PARTITION needs a value here.");
            }
            removed = removed.or(partition.files(queries));
        }
        commit(table, removed, NewRows.NONE);
    }

    /** Writes rows, which have the columns of {@code definition}, to a user's own directory. */
    void toLocation(Query rows, TableName name, TableDefinition definition, String location, SaveMode mode) {
        Storage storage = queries.engine().storage();
        StructType schema = definition.schema();
        FileSpec spec = new FileSpec(
                definition.format(),
                FormatOptions.inZone(definition.options(), scope.zone()),
                schema,
                ColumnNames.positions(schema, definition.partitionColumns()));
        run(
                rows,
                TableSink.checking(
                        name.table(), storage.write(spec, location, mode).orElseThrow()));
    }

    static StoredTable managed(StoredTable table, String what) {
        if (!table.isManaged()) {
            throw notManaged(table, what);
        }
        return table;
    }

    private Query assign(Query query, StoredTable table, List<String> columns) {
        ColumnNames.requireDistinct(ColumnNames.fields(table.schema(), columns));
        return scope.assign(query, table.positions(columns), table.schema());
    }

    private void append(StoredTable table, Query rows) {
        if (table.isManaged()) {
            load(table, rows, _ -> _ -> false);
        } else {
            toLocation(rows, table.name(), table.definition(), directoryOf(table), SaveMode.Append);
        }
    }

    private void load(StoredTable table, Query rows, Function<NewRows, Predicate<DataFile>> replaced) {
        run(
                rows,
                queries.catalog()
                        .load(
                                table,
                                Destination.Purpose.NEW_ROWS,
                                added -> commit(table, replaced.apply(added), added)));
    }

    private void run(Query rows, Load load) {
        queries.run(rows, TableSink.counting(load, count -> written += count));
    }

    private void commit(StoredTable table, Predicate<DataFile> replaced, NewRows added) {
        KeyChecks checks = new KeyChecks(queries);
        queries.catalog().update(change -> {
            StoredTable now = change.follow(table);
            boolean removes = now.files().stream().anyMatch(replaced);
            if (removes) {
                scope.requireUnchangedIfRead(now);
            }
            change.write(table, replaced, added);
            checks.ofWrite(change.current(), table.name(), added.files(), removes);
        });
    }

    /** A new directory with the name of a pattern would hide the files that the pattern matches. */
    private static String directoryOf(StoredTable table) {
        String location = table.location();
        if (table.open().files().stream()
                .map(file -> file.identity().path())
                .anyMatch(path -> path.equals(location) || !Locations.contains(location, path))) {
            throw new TroupeException(
                    ErrorCode.UNSUPPORTED_FEATURE,
                    "`%s` cannot take rows, since its LOCATION %s is not a directory."
                            .formatted(table.name(), location));
        }
        return location;
    }

    private static TroupeException notManaged(StoredTable table, String what) {
        return new TroupeException(
                ErrorCode.UNSUPPORTED_FEATURE,
                "%s is for managed tables, and the files of `%s` are your own, at %s."
                        .formatted(what, table.name(), table.location()));
    }
}
