package dev.troupe.columnar.evaluate;

import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.Cast;
import dev.troupe.columnar.expression.Coalesce;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Comparison;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.InList;
import dev.troupe.columnar.expression.IsNull;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Not;
import dev.troupe.columnar.expression.Or;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.columnar.expression.UserCall;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.columnar.function.UserFunctions;
import dev.troupe.columnar.function.cast.CastKernels;
import dev.troupe.columnar.function.kernel.Comparisons;
import dev.troupe.columnar.function.kernel.Flags;
import dev.troupe.columnar.function.kernel.Kernel;
import dev.troupe.columnar.function.kernel.Membership;
import dev.troupe.columnar.vector.Batch;
import dev.troupe.columnar.vector.Lane;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Compiles expressions that all see the same rows. Equal ones share a node, which computes when first asked for a
 * batch, so that sharing never evaluates what nobody asks for.
 */
final class Scope {
    private final Map<ColumnRef, Integer> layout;
    private final Map<Expression, Node> shared = new HashMap<>();
    private final Map<Expression, Node> perEntry = new HashMap<>();
    private long generation;

    Scope(List<ColumnRef> input) {
        this(new HashMap<>());
        for (int i = 0; i < input.size(); i++) {
            layout.putIfAbsent(input.get(i), i);
        }
    }

    private Scope(Map<ColumnRef, Integer> layout) {
        this.layout = layout;
    }

    /** A scope over the same columns, for other rows. */
    Scope child() {
        return new Scope(layout);
    }

    /** Forgets the results for the previous batch. */
    void nextBatch() {
        generation++;
    }

    int indexOf(ColumnRef column) {
        Integer index = layout.get(column);
        if (index == null) {
            throw new IllegalArgumentException(column + " is not among the input columns " + layout.keySet());
        }
        return index;
    }

    /** A node that makes use of dictionaries where it can. The days of the calendar serve as one for dates. */
    Node compile(Expression expression) {
        ColumnRef column = Precomputed.soleInput(expression);
        if (column != null && Lane.of(column.type()) == Lane.BYTES) {
            return share(perEntry, expression, () -> new DictionaryNode(expression, column, this));
        }
        if (column != null && column.type() == Primitive.DATE && DayNode.pays(expression)) {
            return share(perEntry, expression, () -> new DayNode(expression, column, this));
        }
        return compile(expression, true);
    }

    /** With {@code dictionaries}, the operands make use of them; the expression itself is computed for each row. */
    Node compile(Expression expression, boolean dictionaries) {
        return share(shared, expression, () -> create(expression, new Compiler(this, dictionaries)));
    }

    private Node share(Map<Expression, Node> nodes, Expression expression, Supplier<Node> factory) {
        Node node = nodes.get(expression);
        if (node == null) {
            node = new Once(factory.get());
            if (expression.isDeterministic()) {
                nodes.put(expression, node);
            }
        }
        return node;
    }

    private Node create(Expression expression, Compiler operands) {
        return switch (expression) {
            case ColumnRef column -> {
                int index = indexOf(column);
                yield batch -> batch.column(index);
            }
            case Literal literal -> new ConstantNode(literal);
            case Call call ->
                new KernelNode(
                        FunctionLibrary.kernel(call),
                        call.arguments(),
                        call.traits().strict(),
                        operands);
            case UserCall call -> new KernelNode(UserFunctions.kernel(call), call.arguments(), false, operands);
            case Cast cast -> new KernelNode(CastKernels.of(cast), cast.children(), true, operands);
            case Comparison comparison -> compare(comparison, operands);
            case InList in -> new KernelNode(Membership.of(in), in.children(), true, operands);
            case Not not -> new KernelNode(Kernel.longs(flag -> flag ^ 1), not.children(), true, operands);
            case IsNull test -> new KernelNode(Flags::asBooleans, test.children(), false, operands);
            case And and -> {
                List<Expression> terms = Between.pairUp(and.terms());
                Between bounds = terms.size() == 1 ? Between.of(and) : null;
                yield bounds == null ? new JunctionNode(terms, false, operands) : bounds.compile(operands);
            }
            case Or or -> new JunctionNode(or.terms(), true, operands);
            case Case choice when LabelNode.suits(choice) -> new LabelNode(choice, operands);
            case Case choice ->
                BlendNode.suits(choice) ? new BlendNode(choice, operands) : new CaseNode(choice, operands);
            case Coalesce coalesce -> new CoalesceNode(coalesce, operands);
            case Tentative tentative -> tentative(tentative.predicate(), operands);
        };
    }

    private static Node compare(Comparison written, Compiler operands) {
        Between bounds = Between.of(written);
        if (bounds != null) {
            return bounds.compile(operands);
        }
        Comparison comparison = written.left() instanceof Literal ? written.flipped() : written;
        boolean strict = comparison.operator() != Comparison.Operator.NOT_DISTINCT;
        return new KernelNode(Comparisons.of(comparison), comparison.children(), strict, operands);
    }

    private Node tentative(Expression predicate, Compiler operands) {
        List<Node> columns = new ArrayList<>();
        predicate.forEachColumn(column -> columns.add(compile(column)));
        Node test = operands.always(predicate);
        Node pass = compile(Literal.TRUE);
        return batch -> {
            // An error in reading the input is not the predicate's to forgive.
            columns.forEach(column -> column.evaluate(batch));
            try {
                return test.evaluate(batch);
            } catch (TroupeException _) {
                return pass.evaluate(batch);
            }
        };
    }

    private final class Once implements Node {
        private final Node node;
        private @Nullable Vector result;
        private long computedFor;

        Once(Node node) {
            this.node = node;
        }

        @Override
        public Vector evaluate(Batch batch) {
            if (result == null || computedFor != generation) {
                result = node.evaluate(batch);
                computedFor = generation;
            }
            return result;
        }
    }
}
