package dev.troupe.optimizer.analyze;

import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.plan.Ids;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.Relation;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.List;
import java.util.stream.Stream;

/**
 * Analyzes queries. Every column of the result has a fresh id, and nothing later uses names.
 *
 * <p>{@link Relations} hands each kind of relation to the class for its family, and {@link Binder} does the same for
 * expressions.
 */
public final class Analyzer {
    private Analyzer() {}

    public static Query analyze(Relation relation, Namespace namespace, Settings settings) {
        Analysis analysis = new Analysis(namespace, settings.get(Setting.TIME_ZONE));
        Analyzed result = Relations.analyze(
                relation, new Environment(analysis, namespace.views(), namespace.schema(), null, null));
        MapKeys.check(result.plan());
        List<StructField> fields = result.scope().fields().stream()
                .map(field -> new StructField(
                        field.name(), field.column().type(), analysis.facts().isNullable(field.column())))
                .toList();
        return new Query(
                result.trimmed(),
                result.scope().columns(),
                new StructType(fields),
                analysis.ids(),
                analysis.hints().all());
    }

    /** The lower-case names of all built-in functions and operators. */
    public static Stream<String> functions() {
        return Functions.names();
    }

    /** All rows of the listed columns of a table, by position. */
    public static Query scan(Table table, List<Integer> columns) {
        Ids ids = new Ids();
        Scan scan = Sources.scan(table, columns, ids);
        List<StructField> fields = columns.stream()
                .map(table.schema()::field)
                .map(field -> new StructField(field.name(), Sources.inQueries(field.dataType()), field.nullable()))
                .toList();
        return new Query(scan, scan.output(), new StructType(fields), ids);
    }
}
