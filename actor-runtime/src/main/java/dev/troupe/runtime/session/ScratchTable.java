package dev.troupe.runtime.session;

import dev.troupe.optimizer.plan.Query;
import dev.troupe.storage.catalog.StoredTable;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.storage.load.Destination;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.TableDefinition;
import dev.troupe.types.DataType;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Rows of a cache or a recursion, in files of the warehouse that no version of the catalog names. Every node can read them, and VACUUM removes those that a crash leaves. */
final class ScratchTable {

    private final CommandQueries queries;
    private final StoredTable draft;
    private final List<DataFile> files = new ArrayList<>();

    /** Plans show it under {@code name}. */
    ScratchTable(String name, StructType columns, CommandQueries queries) {
        this.queries = queries;

        TableDefinition plain = new TableDefinition(
                List.of(),
                TableDefinition.DEFAULT_FORMAT,
                null,
                Map.of(),
                List.of(),
                new TableDefinition.Layout.None(),
                List.of(),
                Map.of());
        draft = queries.catalog()
                .draft(new TableName(TableName.DEFAULT_SCHEMA, name), plain.withColumnsOf(storable(columns)));
    }

    /** A type with the same vectors that any file can hold. Fields are named by their positions, and a bare NULL is a boolean. */
    private static DataType storable(DataType type) {
        return switch (type) {
            case Primitive.VOID -> Primitive.BOOLEAN;
            case StructType struct -> storable(struct);
            default ->
                type.withChildren(
                        type.children().stream().map(ScratchTable::storable).toList());
        };
    }

    private static StructType storable(StructType struct) {
        return new StructType(IntStream.range(0, struct.size())
                .mapToObj(i -> new StructField("c" + i, storable(struct.field(i).dataType())))
                .toList());
    }

    /** Adds the query's rows, and returns a table of just those. */
    Table add(Query query) {
        int known = files.size();
        queries.run(
                query,
                queries.catalog().load(draft, Destination.Purpose.NEW_ROWS, written -> files.addAll(written.files())));
        return draft.over(List.copyOf(files.subList(known, files.size())));
    }

    Table all() {
        return draft.over(List.copyOf(files));
    }

    /** Removes the files. */
    void discard() {
        queries.catalog().discard(draft);
    }
}
