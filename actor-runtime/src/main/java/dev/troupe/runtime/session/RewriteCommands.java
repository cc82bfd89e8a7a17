package dev.troupe.runtime.session;

import dev.troupe.columnar.expression.Literal;
import dev.troupe.optimizer.analyze.Analyzer;
import dev.troupe.storage.catalog.Catalog;
import dev.troupe.storage.catalog.StoredTable;
import dev.troupe.storage.load.Destination;
import dev.troupe.storage.table.DataFile;
import dev.troupe.syntax.CatalogCommand;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The statements that move a managed table's rows to other files. Queries and writes go on meanwhile. */
final class RewriteCommands {
    /** {@code OPTIMIZE} leaves larger files alone. */
    private static final long SMALL_FILE_BYTES = 64 << 20;

    private record Place(List<Literal> partition, int bucket) {}

    private final CommandQueries queries;

    RewriteCommands(CommandQueries queries) {
        this.queries = queries;
    }

    void redistribute(CatalogCommand.Redistribute alter) {
        StoredTable table = WriteCommands.managed(queries.scope().stored(alter.table()), "Redistribution");
        rewrite(
                table,
                table.files(),
                table.redefined(table.definition().withLayout(alter.layout())),
                Destination.Purpose.PLAIN);
    }

    void optimize(CatalogCommand.Optimize optimize) {
        StoredTable table = WriteCommands.managed(queries.scope().stored(optimize.table()), "OPTIMIZE");
        List<DataFile> small = table.files().stream()
                .filter(file -> file.identity().length() < SMALL_FILE_BYTES)
                .collect(Collectors.groupingBy(
                        file -> new Place(file.partition(), file.bucket()), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(neighbours -> neighbours.size() > 1)
                .flatMap(List::stream)
                .toList();
        if (!small.isEmpty()) {
            rewrite(table, small, table, Destination.Purpose.COMPACTION);
        }
    }

    private void rewrite(StoredTable table, List<DataFile> files, StoredTable target, Destination.Purpose purpose) {
        Catalog catalog = queries.catalog();
        queries.run(
                Analyzer.scan(
                        table.over(files),
                        IntStream.range(0, table.schema().size()).boxed().toList()),
                catalog.load(
                        target,
                        purpose,
                        rows -> catalog.update(change -> change.rewrite(
                                table, files, rows, target.definition().layout()))));
    }
}
