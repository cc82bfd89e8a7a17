package dev.troupe;

import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The calls of a {@link DataFrame} that compute, rename and remove columns. */
public sealed interface ColumnOperations permits DataFrame {
    /** Computes these columns. */
    default DataFrame select(Column... columns) {
        return frame().derive(new Relation.Select(frame().relation(), Column.exprs(columns)));
    }

    /** Keeps the named columns. */
    default DataFrame select(String first, String... more) {
        return select(Column.named(first, more));
    }

    /** Computes columns written in SQL, such as {@code "price * 2 AS doubled"}. */
    default DataFrame selectExpr(String... expressions) {
        return select(Stream.of(expressions).map(functions::expr).toArray(Column[]::new));
    }

    /** Adds a column, or replaces the one of that name. */
    default DataFrame withColumn(String name, Column column) {
        return withColumns(Map.of(name, column));
    }

    /** Adds these columns in the map's order, or replaces those of their names. Each sees only the present columns. */
    default DataFrame withColumns(Map<String, Column> columns) {
        List<Expr.Alias> added = columns.entrySet().stream()
                .map(column -> new Expr.Alias(column.getValue().expr(), column.getKey()))
                .toList();
        Session session = frame().session();
        Relation derived = new Relation.WithColumns(frame().relation(), added);
        // Programs call this in loops. Most new columns need only the schema, which spares analyzing all calls before.
        try {
            Relation standIn = new Relation.Tagged(
                    new Relation.Local(frame().schema(), List.of()),
                    frame().relation().tag());
            return new DataFrame(session, derived, session.backend().schema(new Relation.WithColumns(standIn, added)));
        } catch (TroupeException _) {
            return frame().derive(derived);
        }
    }

    /** Renames a column, if there is one of that name. */
    default DataFrame withColumnRenamed(String from, String to) {
        return frame().derive(new Relation.RenameColumn(frame().relation(), from, to));
    }

    /** Renames all columns. */
    default DataFrame toDF(String... names) {
        return frame().derive(new Relation.RenameAll(frame().relation(), List.of(names), Origin.caller()));
    }

    /** Removes the columns of these names, where there are any. */
    default DataFrame drop(String... names) {
        return frame().derive(new Relation.DropColumns(
                frame().relation(), Stream.of(names).map(Names::exactly).toList()));
    }

    /** Removes these columns, where they are there. */
    default DataFrame drop(Column first, Column... more) {
        return frame().derive(new Relation.DropColumns(
                frame().relation(),
                Stream.concat(Stream.of(first), Stream.of(more))
                        .map(Column::expr)
                        .toList()));
    }

    /** Turns each row into one for each of {@code values}: the {@code ids}, that column's name, and its value. */
    default DataFrame unpivot(Column[] ids, Column[] values, String variableColumnName, String valueColumnName) {
        List<Relation.Labelled> sets = Column.exprs(values).stream()
                .map(value -> new Relation.Labelled(List.of(value), null))
                .toList();
        return frame().derive(new Relation.Unpivot(
                frame().relation(),
                Column.exprs(ids),
                sets,
                variableColumnName,
                List.of(valueColumnName),
                true,
                Origin.caller()));
    }

    /** Turns each row into one for each column but the {@code ids}: those, the column's name, and its value. */
    default DataFrame unpivot(Column[] ids, String variableColumnName, String valueColumnName) {
        return unpivot(ids, new Column[0], variableColumnName, valueColumnName);
    }

    /** The same as {@link #unpivot(Column[], Column[], String, String)}. */
    default DataFrame melt(Column[] ids, Column[] values, String variableColumnName, String valueColumnName) {
        return unpivot(ids, values, variableColumnName, valueColumnName);
    }

    /** The same as {@link #unpivot(Column[], String, String)}. */
    default DataFrame melt(Column[] ids, String variableColumnName, String valueColumnName) {
        return unpivot(ids, variableColumnName, valueColumnName);
    }

    /** Renames columns one after another, in the map's order. */
    default DataFrame withColumnsRenamed(Map<String, String> names) {
        Relation renamed = frame().relation();
        for (Map.Entry<String, String> name : names.entrySet()) {
            renamed = new Relation.RenameColumn(renamed, name.getKey(), name.getValue());
        }
        return frame().derive(renamed);
    }

    /** This DataFrame. */
    default DataFrame toDF() {
        return frame();
    }

    private DataFrame frame() {
        return (DataFrame) this;
    }
}
