package dev.troupe.optimizer.analyze;

import dev.troupe.storage.table.Table;
import dev.troupe.syntax.Relation;
import dev.troupe.udf.UserFunction;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the names in a query can refer to. */
public interface Namespace {
    /** The session's temporary views by lower-case name. Each is {@link Relation.Pinned}. */
    Map<String, Relation> views();

    /** The functions that the user has registered, by lower-case name. */
    default Map<String, UserFunction> functions() {
        return Map.of();
    }

    Optional<Table> table(List<String> name);

    /** The tables of the catalog, for suggestions. */
    List<String> tableNames();

    Table read(Relation.Read files);
}
