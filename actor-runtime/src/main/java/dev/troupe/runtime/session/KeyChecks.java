package dev.troupe.runtime.session;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.Row;
import dev.troupe.TroupeException;
import dev.troupe.storage.catalog.CatalogSnapshot;
import dev.troupe.storage.catalog.StoredTable;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.storage.table.DataFile;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.Expr;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.TableDefinition.TableKey;
import dev.troupe.syntax.TableDefinition.Trust;
import dev.troupe.text.RowText;
import dev.troupe.types.Primitive;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Verifies constraints on the very state that a transaction is about to commit, by queries that look for a row that
 * breaks them. If another writer commits first, the transaction starts over, and so two writers cannot both add one key.
 * One instance serves all attempts, and repeats no query whose files are the same.
 */
final class KeyChecks {
    private static final String LEFT = "candidate";
    private static final String RIGHT = "other";
    private static final Origin NOWHERE = Origin.UNKNOWN;

    /** Some files of a table, and the columns of a key in them. */
    private record Side(StoredTable table, List<DataFile> files, List<String> columns) {}

    private record Check(TableKey key, Relation query, List<DataFile> left, List<DataFile> right) {}

    private final CommandQueries queries;
    private final Set<Check> passed = new HashSet<>();

    KeyChecks(CommandQueries queries) {
        this.queries = queries;
    }

    /** For a write that has put {@code added} into a table, and perhaps taken other rows out. */
    void ofWrite(CatalogSnapshot catalog, TableName name, List<DataFile> added, boolean removes) {
        StoredTable table = catalog.require(name);
        table.definition().keys().forEach(key -> verify(catalog, table, key, added));
        for (StoredTable child : removes ? catalog.children(name) : List.<StoredTable>of()) {
            for (TableKey key : child.definition().keys()) {
                if (key instanceof TableKey.Foreign foreign && foreign.parent().equals(name.parts())) {
                    verify(catalog, child, key, child.files());
                }
            }
        }
    }

    /** For the last key of a table, which none of its rows has been held to. */
    void ofNewKey(CatalogSnapshot catalog, TableName name) {
        StoredTable table = catalog.require(name);
        TableKey key = table.definition().keys().getLast();
        if (key instanceof TableKey.Unique unique && unique.primary() && key.trust() == Trust.ENFORCED) {
            Side all = new Side(table, table.files(), key.columns());
            Relation nulls = new Relation.Filter(named(LEFT), new Expr.Call("not", List.of(complete(all)), NOWHERE));
            refuse(key, nulls, all, all, ErrorCode.NOT_NULL_ASSERT_VIOLATION, "has NULL in it");
        }
        verify(catalog, table, key, table.files());
    }

    private void verify(CatalogSnapshot catalog, StoredTable table, TableKey key, List<DataFile> files) {
        if (key.trust() != Trust.ENFORCED || files.isEmpty()) {
            return;
        }
        Side fresh = new Side(table, files, key.columns());
        Relation keys = new Relation.Filter(named(LEFT), complete(fresh));
        switch (key) {
            case TableKey.Unique _ -> {
                Expr count = new Expr.Call("count", List.of(new Expr.Star(List.of(), NOWHERE)), NOWHERE);
                Relation repeated = new Relation.Select(
                        keys,
                        columns(LEFT, fresh),
                        columns(LEFT, fresh),
                        new Expr.Call(">", List.of(count, new Expr.Literal(1, Primitive.INT)), NOWHERE));
                refuse(key, repeated, fresh, fresh, ErrorCode.UNIQUE_VIOLATION, "would be in two rows");
                Set<DataFile> added = Set.copyOf(files);
                Side old = new Side(
                        table,
                        table.files().stream()
                                .filter(file -> !added.contains(file))
                                .toList(),
                        key.columns());
                if (!old.files().isEmpty()) {
                    refuse(
                            key,
                            join(Relation.JoinType.SEMI, keys, fresh, old),
                            fresh,
                            old,
                            ErrorCode.UNIQUE_VIOLATION,
                            "is in the table already");
                }
            }
            case TableKey.Foreign foreign -> {
                StoredTable parent = catalog.require(
                        TableName.of(foreign.parent(), table.name().schema()));
                Side referred = new Side(parent, parent.files(), foreign.parentColumns());
                refuse(
                        key,
                        join(Relation.JoinType.ANTI, keys, fresh, referred),
                        fresh,
                        referred,
                        ErrorCode.FOREIGN_KEY_VIOLATION,
                        "would have no row in `" + parent.name() + "`");
            }
        }
    }

    /** Fails if {@code offenders}, a query over the two sides, has a row. */
    private void refuse(TableKey key, Relation offenders, Side left, Side right, ErrorCode code, String complaint) {
        if (!passed.add(new Check(key, offenders, left.files(), right.files()))) {
            return;
        }
        Relation first = new Relation.Limit(
                new Relation.Select(offenders, columns(null, left)), new Expr.Literal(1, Primitive.INT), null, NOWHERE);
        Map<String, Table> sides = Map.of(
                LEFT, left.table().over(left.files()), RIGHT, right.table().over(right.files()));
        for (Row row : queries.rows(queries.scope().seeingOnly(sides).analyze(first))) {
            throw new TroupeException(
                    code,
                    "The constraint `%s` of `%s` does not hold: (%s) = (%s) %s."
                            .formatted(
                                    key.name(),
                                    left.table().name(),
                                    String.join(", ", key.columns()),
                                    String.join(
                                            ", ",
                                            RowText.cells(row, queries.scope().zone(), "NULL")),
                                    complaint));
        }
    }

    private static Relation join(Relation.JoinType type, Relation keys, Side left, Side right) {
        List<Expr> equalities = IntStream.range(0, left.columns().size())
                .<Expr>mapToObj(i -> new Expr.Call(
                        "=",
                        List.of(
                                columns(LEFT, left).get(i),
                                columns(RIGHT, right).get(i)),
                        NOWHERE))
                .toList();
        return new Relation.Join(
                type,
                keys,
                named(RIGHT),
                new Relation.JoinCondition.On(new Expr.Call("and", equalities, NOWHERE)),
                NOWHERE);
    }

    /** Whether a key of the left side has no NULL. */
    private static Expr complete(Side left) {
        return new Expr.Call(
                "and",
                columns(LEFT, left).stream()
                        .<Expr>map(column -> new Expr.Call("isnotnull", List.of(column), NOWHERE))
                        .toList(),
                NOWHERE);
    }

    private static List<Expr> columns(@Nullable String table, Side side) {
        return side.columns().stream()
                .<Expr>map(column -> new Expr.Name(table == null ? List.of(column) : List.of(table, column), NOWHERE))
                .toList();
    }

    private static Relation named(String table) {
        return new Relation.Named(List.of(table), NOWHERE);
    }
}
