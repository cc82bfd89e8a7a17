package dev.troupe.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.LongVector;
import dev.troupe.config.Settings;
import dev.troupe.optimizer.analyze.Analyzer;
import dev.troupe.optimizer.analyze.Namespace;
import dev.troupe.optimizer.explain.StageText;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.sql.SqlParser;
import dev.troupe.storage.table.Table;
import dev.troupe.syntax.Relation;
import dev.troupe.syntax.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The plan of a query over a shop's tables, which have statistics and no rows. Each column holds the numbers from 0 up
 * to its count of distinct values, and its name starts with a letter of its table.
 */
record PlannedQuery(StagedPlan plan) {
    private static final List<Table> TABLES = List.of(
            table("items", 40_000_000, "i_order 10000000", "i_product 100000", "i_vendor 1000", "i_qty 50"),
            table("orders", 10_000_000, "o_id 10000000", "o_customer 1000000", "o_day 2000"),
            table("customers", 1_000_000, "c_id 1000000", "c_region 25", "c_score 1000"),
            table("products", 100_000, "p_id 100000", "p_kind 1000"),
            table("offers", 400_000, "f_product 100000", "f_vendor 1000", "f_price 5000"),
            table("regions", 25, "r_id 25", "r_zone 5"),
            new ClaimingTable(
                    "listed",
                    List.of("l_id"),
                    List.of(List.of(1L), List.of(5L), List.of(9L)),
                    3,
                    List.of(10L),
                    ClaimingTable.NO_SAMPLE),
            twins());

    static PlannedQuery of(String sql, int nodes) {
        return of(sql, nodes, Settings.DEFAULTS);
    }

    static PlannedQuery of(String sql, int nodes, Settings settings) {
        return new PlannedQuery(new Optimizer(settings, nodes).plan(analyze(sql)));
    }

    static Query analyze(String sql) {
        Statement.Query statement = (Statement.Query) SqlParser.statement(sql, Map.of());
        return Analyzer.analyze(statement.relation(), new Shop(), Settings.DEFAULTS);
    }

    private static Table table(String name, long rows, String... columns) {
        return new ClaimingTable(
                name,
                Stream.of(columns)
                        .map(column -> column.substring(0, column.indexOf(' ')))
                        .toList(),
                List.of(),
                rows,
                Stream.of(columns)
                        .map(column -> Long.valueOf(column.substring(column.indexOf(' ') + 1)))
                        .toList(),
                ClaimingTable.NO_SAMPLE);
    }

    /** A million rows in which two columns of ten values are always equal, as only the sample shows. */
    private static Table twins() {
        LongVector digits =
                new LongVector(LongStream.range(0, 1000).map(i -> i % 10).toArray(), null);
        LongVector numbers =
                new LongVector(LongStream.range(0, 1000).map(i -> i * 100).toArray(), null);
        return new ClaimingTable(
                "twins",
                List.of("t_a", "t_b", "t_n"),
                List.of(),
                1_000_000,
                List.of(10L, 10L, 100_000L),
                Batch.of(1000, List.of(digits, digits, numbers)));
    }

    /** The rows that the query is expected to return. */
    double rows() {
        return plan.stages().getLast().root().estimatedRows();
    }

    List<PlanNode> nodes(Class<? extends Operator> type) {
        return plan.stages().stream()
                .flatMap(stage -> stage.root().nodes())
                .filter(node -> type.isInstance(node.operator()))
                .toList();
    }

    <T extends Operator> List<T> all(Class<T> type) {
        return nodes(type).stream().map(node -> type.cast(node.operator())).toList();
    }

    <T extends Operator> T only(Class<T> type) {
        assertThat(all(type)).as(toString()).hasSize(1);
        return all(type).getFirst();
    }

    /** The join tree, such as {@code (orders INNER [customers])}, with build sides in brackets and probe sides first if the join is inner. */
    String joins() {
        return joins(plan.stages().getLast().root());
    }

    private String joins(PlanNode node) {
        return switch (node.operator()) {
            case Operator.TableScan scan -> scan.table();
            case Operator.ExchangeRead read ->
                joins(plan.stages().get(read.stage()).root());
            case Operator.HashJoin join -> {
                String build = "[" + joins(join.buildSide(node.inputs())) + "]";
                String probe = joins(join.probeSide(node.inputs()));
                boolean buildFirst = join.buildLeft() && join.kind() != JoinKind.Simple.INNER;
                String kind = join.kind() instanceof JoinKind.Simple
                        ? join.kind().toString()
                        : join.kind().getClass().getSimpleName();
                yield "(" + (buildFirst ? build : probe) + " " + kind + " " + (buildFirst ? probe : build) + ")";
            }
            default -> node.inputs().stream().map(this::joins).collect(Collectors.joining(" + "));
        };
    }

    /** The names of the scanned columns that dynamic filters test. */
    List<String> filtered() {
        return all(Operator.TableScan.class).stream()
                .flatMap(scan -> scan.dynamicFilters().stream())
                .map(target -> target.column().name())
                .toList();
    }

    /** For each stage but the last: {@code All}, {@code Stay} or the names of the columns that it is hashed on. */
    List<String> routes() {
        return plan.stages().subList(0, plan.stages().size() - 1).stream()
                .map(stage -> stage.routing() instanceof Routing.Hash(List<ColumnRef> keys, int _)
                        ? keys.stream().map(ColumnRef::name).collect(Collectors.joining(","))
                        : stage.routing().getClass().getSimpleName())
                .toList();
    }

    @Override
    public String toString() {
        return StageText.of(plan);
    }

    private static final class Shop implements Namespace {
        @Override
        public Map<String, Relation> views() {
            return Map.of();
        }

        @Override
        public Optional<Table> table(List<String> name) {
            return TABLES.stream()
                    .filter(table -> table.name().equals(name.getLast()))
                    .findFirst();
        }

        @Override
        public List<String> tableNames() {
            return TABLES.stream().map(Table::name).toList();
        }

        @Override
        public Table read(Relation.Read files) {
            throw new IllegalArgumentException("The shop has no files");
        }
    }
}
