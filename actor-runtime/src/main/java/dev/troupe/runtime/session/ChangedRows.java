package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.storage.table.ColumnNames;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Over;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.RowChange;
import dev.troupe.types.Primitive;
import dev.troupe.types.StructField;
import dev.troupe.types.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes the queries for the rows that a table has after some {@link RowChange}s. After the table's columns comes
 * {@link #COUNT}.
 */
final class ChangedRows {
    /**
     * Added to the number of rows that are replaced, its sum is that of the rows that change: it is -1 for a row that stays
     * as it is, 0 for an updated one and 1 for a new one. A deleted row has counted already.
     */
    static final StructField COUNT = new StructField("share of the count", Primitive.INT, false);

    private static final String CHOICE = "index of the change";
    private static final String ROW = "number of the row";
    private static final String MATCH = "number of the match";

    private final StatementScope scope;
    private final StructType table;
    private final String alias;
    private final String sourceAlias;
    private final Function<Relation, Query> analyzer;

    /** {@code analyzer} knows the names that the statement defines. */
    ChangedRows(
            StatementScope scope,
            StructType table,
            String alias,
            String sourceAlias,
            Function<Relation, Query> analyzer) {
        this.scope = scope;
        this.analyzer = analyzer;
        this.table = table;
        this.alias = alias;
        this.sourceAlias = sourceAlias;
    }

    /** What becomes of the table's rows in {@code rows}. One that no change applies to stays as it is. */
    Relation changed(Relation rows, List<RowChange> changes) {
        return apply(rows, changes, true);
    }

    /** The rows that are made from those of the source. */
    Relation inserted(Relation rows, List<RowChange> changes) {
        return apply(rows, changes, false);
    }

    /** The pairs of a row of the table and its match in the source. It fails if a row has several. */
    Relation matches(Relation target, Relation source, Expr on) {
        Relation numbered =
                new Relation.WithColumns(target, List.of(new Expr.Alias(call("monotonically_increasing_id"), ROW)));
        Expr count = new Expr.Windowed(
                call("count", number(1)), new Over(List.of(name(ROW)), List.of(), null), Origin.UNKNOWN);
        Relation counted = new Relation.WithColumns(
                join(Relation.JoinType.INNER, numbered, source, on), List.of(new Expr.Alias(count, MATCH)));
        Expr complaint = new Expr.Literal(
                "A row of `" + alias
                        + "` matches several rows of the source, so MERGE cannot tell which to apply. Remove the duplicates from the source.",
                Primitive.STRING);
        return new Relation.Filter(
                counted, call("isnull", call("assert_true", call("=", name(MATCH), number(1)), complaint)));
    }

    static Relation join(Relation.JoinType type, Relation left, Relation right, Expr on) {
        return new Relation.Join(type, left, right, new Relation.JoinCondition.On(on), Origin.UNKNOWN);
    }

    static Expr call(String function, Expr... arguments) {
        return new Expr.Call(function, List.of(arguments), Origin.UNKNOWN);
    }

    static Expr name(String... parts) {
        return new Expr.Name(List.of(parts), Origin.UNKNOWN);
    }

    static Expr number(int value) {
        return new Expr.Literal(value, Primitive.INT);
    }

    /** The conditions are evaluated once for each row, into the position of the change that applies, or one past the last. */
    private Relation apply(Relation rows, List<RowChange> changes, boolean exist) {
        List<Expr.When> choices = IntStream.range(0, changes.size())
                .mapToObj(i -> new Expr.When(changes.get(i).condition(), number(i)))
                .toList();
        Relation kept = new Relation.WithColumns(
                rows, List.of(new Expr.Alias(choose(choices, number(changes.size())), CHOICE)));
        List<Map<Integer, Expr>> values = new ArrayList<>();
        for (RowChange change : changes) {
            if (change.action() instanceof RowChange.Assign assign) {
                values.add(values(assign, rows));
            } else {
                kept = new Relation.Filter(kept, call("!=", name(CHOICE), number(values.size())));
                values.add(Map.of());
            }
        }
        if (!exist) {
            kept = new Relation.Filter(kept, call("!=", name(CHOICE), number(changes.size())));
        }
        List<Expr> items = new ArrayList<>();
        for (int column = 0; column < table.size(); column++) {
            StructField field = table.field(column);
            List<Expr.When> branches = new ArrayList<>();
            for (int i = 0; i < values.size(); i++) {
                Expr value = values.get(i).get(column);
                if (value != null) {
                    branches.add(new Expr.When(
                            call("=", name(CHOICE), number(i)),
                            new Expr.Cast(value, field.dataType().queried(), false, Origin.UNKNOWN)));
                }
            }
            items.add(new Expr.Alias(
                    choose(
                            branches,
                            exist
                                    ? name(alias, field.name())
                                    : new Expr.Literal(null, field.dataType().queried())),
                    field.name()));
        }
        Expr stays = call("=", name(CHOICE), number(changes.size()));
        items.add(new Expr.Alias(exist ? call("if", stays, number(-1), number(0)) : number(1), COUNT.name()));
        return new Relation.Select(kept, items);
    }

    /** By position in the table. Only what {@code INSERT} would accept for a column may be cast to its type. */
    private Map<Integer, Expr> values(RowChange.Assign assign, Relation rows) {
        List<String> columns = assign.columns().isEmpty() ? table.names() : assign.columns();
        ColumnNames.requireDistinct(ColumnNames.fields(table, columns));
        List<Expr> values = assign.values().isEmpty()
                ? columns.stream().map(column -> name(sourceAlias, column)).toList()
                : assign.values();
        if (values.size() != columns.size()) {
            throw new TroupeException(
                    ErrorCode.INSERT_COLUMN_ARITY_MISMATCH,
                    "There are %d value(s) for the columns %s.".formatted(values.size(), String.join(", ", columns)));
        }
        List<Integer> positions = ColumnNames.positions(table, columns);
        scope.assign(
                analyzer.apply(new Relation.Select(rows, values)),
                IntStream.range(0, values.size()).boxed().toList(),
                new StructType(positions.stream().map(table::field).toList()));
        return IntStream.range(0, values.size()).boxed().collect(Collectors.toMap(positions::get, values::get));
    }

    private static Expr choose(List<Expr.When> branches, Expr otherwise) {
        return branches.isEmpty() ? otherwise : new Expr.Case(branches, otherwise, Origin.UNKNOWN);
    }
}
