package dev.troupe.columnar.function;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.columnar.evaluate.Evaluator;
import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Lambda;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.types.DataType;
import dev.troupe.types.DecimalType;
import dev.troupe.types.MapType;
import dev.troupe.types.Primitive;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The arguments of a call that is being bound, with the means to convert them and to make the result. */
public record Arguments(
        Definition definition, List<Expression> values, List<Lambda.Unbound> lambdas, CallContext context) {
    public String name() {
        return definition.signature().name();
    }

    public int size() {
        return values.size();
    }

    public Expression get(int index) {
        return values.get(index);
    }

    public DataType type(int index) {
        return get(index).type();
    }

    public Expression as(int index, DataType type) {
        return Coercion.implicit(get(index), type, context);
    }

    /** All arguments as these types, of which the last stands for all further ones. */
    public List<Expression> as(List<DataType> types) {
        return IntStream.range(0, size())
                .mapToObj(i -> as(i, types.get(Math.min(i, types.size() - 1))))
                .toList();
    }

    public List<Expression> allAs(DataType type) {
        return as(List.of(type));
    }

    /** An argument that must be a number. A string or a bare NULL is taken as a DOUBLE. */
    public Expression number(int index) {
        return type(index).isNumeric() ? get(index) : as(index, Primitive.DOUBLE);
    }

    /** The value of an argument that must be a constant. */
    @Nullable
    public Object constant(int index, DataType type) {
        if (!get(index).columns().isEmpty() || !get(index).isDeterministic()) {
            throw Coercion.mismatch(
                    "Argument " + (index + 1) + " of " + definition.signature().usage() + " must be a constant.",
                    context);
        }
        return Evaluator.fold(as(index, type)).value();
    }

    /** The first lambda, which must be the argument at {@code index}. */
    public Lambda.Unbound lambda(int index) {
        if (size() != index || lambdas.isEmpty()) {
            throw Coercion.mismatch(
                    "Argument %d of %s must be its first lambda, such as x -> x + 1."
                            .formatted(index + 1, definition.signature().usage()),
                    context);
        }
        return lambdas.getFirst();
    }

    /** The type in which values are compared. The fields of structs pair up by position, and maps have no order. */
    public DataType comparedType() {
        DataType type = Coercion.commonType(values.stream()
                        .map(value -> Coercion.namedLike(value.type(), type(0)))
                        .toList())
                .orElseThrow(this::mismatch);
        if (type.contains(MapType.class::isInstance)) {
            throw mismatch();
        }
        return type;
    }

    public DataType commonType() {
        return Coercion.commonType(values.stream().map(Expression::type).toList())
                .orElseThrow(this::mismatch);
    }

    /** The type in which the two operands of an operator meet. */
    public DataType operandType() {
        return areDecimalOperands()
                ? DecimalTypes.wider(DecimalTypes.of(get(0)), DecimalTypes.of(get(1)))
                : comparedType();
    }

    /** Whether one of two operands is a decimal, and the other a decimal or an integer. */
    public boolean areDecimalOperands() {
        return values.stream().allMatch(value -> value.type().isIntegral() || value.type() instanceof DecimalType)
                && !(type(0).isIntegral() && type(1).isIntegral());
    }

    /** The same call with other arguments. */
    public Arguments with(Expression... others) {
        return new Arguments(definition, List.of(others), lambdas, context);
    }

    public Expression call(DataType type, List<Expression> arguments) {
        return call(type, false, arguments);
    }

    public Expression call(DataType type, boolean canFail, List<Expression> arguments) {
        return new Call(name(), arguments, type, definition.traits(canFail), context.origin());
    }

    /** A call of a higher-order function. The columns that its lambdas read become further arguments. */
    public Expression call(DataType type, List<Expression> arguments, List<Lambda> functions) {
        List<ColumnRef> captured = functions.stream()
                .flatMap(lambda -> lambda.captured().stream())
                .distinct()
                .toList();
        Call.Traits own = definition.traits(
                functions.stream().anyMatch(lambda -> lambda.body().canFail()));
        boolean deterministic =
                functions.stream().allMatch(lambda -> lambda.body().isDeterministic());
        return new Call(
                name(),
                Stream.concat(arguments.stream(), captured.stream()).toList(),
                type,
                new Call.Traits(false, true, own.canFail(), deterministic),
                context.origin(),
                functions.stream().map(lambda -> lambda.close(captured)).toList());
    }

    /** A call that can fail only for a bad pattern, the argument at {@code pattern}. A constant one is checked now. */
    public Expression callPrepared(DataType type, List<Expression> arguments, int pattern) {
        Expression call = call(type, !(arguments.get(pattern) instanceof Literal), arguments);
        FunctionLibrary.kernel((Call) call);
        return call;
    }

    /** The session's time zone, as an argument for a kernel. */
    public Literal zone() {
        return Literal.of(context.zone().getId());
    }

    /** A call of another function with these very arguments. */
    public Expression bindAs(String function) {
        return FunctionLibrary.bind(function, values, context);
    }

    /** A call of another function in the same place. */
    public Expression bind(String function, Expression... arguments) {
        return FunctionLibrary.bind(function, List.of(arguments), context);
    }

    public Expression cast(Expression value, DataType type) {
        return Coercion.cast(value, type, false, context);
    }

    public TroupeException mismatch() {
        String found = values.stream().map(Coercion::describe).collect(Collectors.joining(" and "));
        return Coercion.mismatch("Cannot apply `" + name() + "` to " + found + ".", context);
    }

    public TroupeException invalid(String problem) {
        return new TroupeException(ErrorCode.INVALID_PARAMETER_VALUE, problem, context.origin());
    }
}
