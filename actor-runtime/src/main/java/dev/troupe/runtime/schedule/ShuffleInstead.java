package dev.troupe.runtime.schedule;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.physical.FilterRoute;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.optimizer.physical.Stage;
import dev.troupe.optimizer.physical.StagedPlan;
import dev.troupe.optimizer.plan.Assignment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Turns a broadcast join into a shuffle join once its build side has been written, and is much larger than expected.
 * The build side is dealt from where it lies, and the probe side becomes a stage.
 *
 * <pre>Join(probe, Read(all of build))  →  Join(Read(hashed probe), Read(hashed Read(own part of build)))</pre>
 */
final class ShuffleInstead {
    /** Below this many times the estimate, the optimizer has chosen with open eyes. */
    private static final int SURPRISE = 4;

    /** Roughly what a value takes in a hash table. */
    private static final int VALUE_BYTES = 16;

    /** The share of a node's memory beyond which a table is not copied to every node, however many rows probe it. */
    private static final double MEMORY_SHARE = 0.25;

    private final StagedPlan plan;
    private final List<Stage> added = new ArrayList<>();
    private int lastStage;
    private int lastNode;
    private int lastColumn;

    private ShuffleInstead(StagedPlan plan) {
        this.plan = plan;
        List<PlanNode> nodes =
                plan.stages().stream().flatMap(stage -> stage.root().nodes()).toList();
        lastStage = plan.stages().stream().mapToInt(Stage::id).max().orElseThrow();
        lastNode = nodes.stream().mapToInt(PlanNode::id).max().orElseThrow();
        lastColumn = nodes.stream()
                .flatMap(node ->
                        (node.operator() instanceof Operator.TableScan scan ? scan.columns() : node.output()).stream())
                .mapToInt(ColumnRef::id)
                .max()
                .orElse(0);
    }

    /** The changed plan, if it is legal and pays, now that the stage {@code build} has returned so many {@code rows}. */
    static Optional<StagedPlan> revise(Placement placement, Stage build, long rows, long memory) {
        List<Integer> readers = placement.readers(build.id());
        if (!(build.routing() instanceof Routing.All)
                || readers.size() != 1
                || rows <= SURPRISE * build.root().estimatedRows()) {
            return Optional.empty();
        }
        StagedPlan plan = placement.plan();
        Stage reader = placement.stage(readers.getFirst());
        if (reader.single() || !Indifference.ofReaders(reader, plan)) {
            return Optional.empty();
        }
        double bytes = (double) rows * VALUE_BYTES * (build.root().output().size() + 1);
        return find(reader.root(), build.id())
                .filter(node -> bytes > MEMORY_SHARE * memory || rows * (placement.workers() - 1.0) > probeRows(node))
                .map(node -> new ShuffleInstead(plan).rewrite(reader, node, build, rows));
    }

    private static double probeRows(PlanNode join) {
        return ((Operator.HashJoin) join.operator()).probeSide(join.inputs()).estimatedRows();
    }

    /** The join that builds from a stage, unless something above it relies on where its probe rows are. */
    private static Optional<PlanNode> find(PlanNode node, int build) {
        if (node.operator() instanceof Operator.HashJoin join
                && join.buildSide(node.inputs()).operator() instanceof Operator.ExchangeRead read
                && read.stage() == build) {
            boolean hashable = !join.keys().isEmpty()
                    && join.keys().stream()
                            .allMatch(key -> FilterRoute.canTravel(key.left()) && FilterRoute.canTravel(key.right()));
            return hashable ? Optional.of(node) : Optional.empty();
        }
        return Indifference.inputs(node).stream()
                .flatMap(input -> find(input, build).stream())
                .findFirst();
    }

    private StagedPlan rewrite(Stage reader, PlanNode node, Stage build, long rows) {
        Operator.HashJoin join = (Operator.HashJoin) node.operator();
        PlanNode read = join.buildSide(node.inputs());
        PlanNode counted =
                new PlanNode(read.id(), read.operator(), List.of(), read.output(), (double) rows, read.cost());
        PlanNode left = hashed(
                join.buildLeft() ? counted : node.inputs().get(0),
                join.buildLeft() && build.single(),
                join.keys().stream().map(Operator.JoinKey::left).toList());
        PlanNode right = hashed(
                join.buildLeft() ? node.inputs().get(1) : counted,
                !join.buildLeft() && build.single(),
                join.keys().stream().map(Operator.JoinKey::right).toList());
        Operator shuffle = new Operator.HashJoin(
                join.kind(),
                join.keys(),
                join.residual(),
                join.buildLeft(),
                Operator.Strategy.SHUFFLE,
                join.dynamicFilters());
        PlanNode joined = new PlanNode(
                node.id(), shuffle, List.of(left, right), node.output(), node.estimatedRows(), node.cost());

        List<Stage> stages = new ArrayList<>();
        for (Stage stage : plan.stages()) {
            if (stage.id() == reader.id()) {
                stages.addAll(added);
                stages.add(new Stage(stage.id(), replace(stage.root(), joined), false, stage.routing()));
            } else {
                stages.add(
                        stage.id() == build.id()
                                ? new Stage(stage.id(), stage.root(), stage.single(), new Routing.Stay())
                                : stage);
            }
        }
        return plan.withStages(stages)
                .remarking(
                        node.id(),
                        String.format(Locale.ROOT, "planned as a broadcast, but the build side has %,d rows", rows));
    }

    /** Makes a stage of {@code input} that is routed by {@code keys}, and returns the node that reads it. */
    private PlanNode hashed(PlanNode input, boolean single, List<Expression> keys) {
        List<Assignment> values = new ArrayList<>(
                input.output().stream().map(Assignment::identity).toList());
        List<ColumnRef> routed = new ArrayList<>();
        for (Expression key : keys) {
            if (key instanceof ColumnRef column) {
                routed.add(column);
            } else {
                routed.add(new ColumnRef(++lastColumn, "key", key.type()));
                values.add(new Assignment(routed.getLast(), key));
            }
        }
        List<ColumnRef> columns = values.stream().map(Assignment::column).toList();
        PlanNode root = columns.size() == input.output().size()
                ? input
                : new PlanNode(
                        ++lastNode, new Operator.Project(values), List.of(input), columns, input.estimatedRows());
        added.add(new Stage(++lastStage, root, single, new Routing.Hash(routed)));
        return new PlanNode(
                ++lastNode,
                new Operator.ExchangeRead(lastStage, columns),
                List.of(),
                input.output(),
                input.estimatedRows());
    }

    private static PlanNode replace(PlanNode node, PlanNode changed) {
        return node.id() == changed.id()
                ? changed
                : new PlanNode(
                        node.id(),
                        node.operator(),
                        node.inputs().stream()
                                .map(input -> replace(input, changed))
                                .toList(),
                        node.output(),
                        node.estimatedRows(),
                        node.cost());
    }
}
