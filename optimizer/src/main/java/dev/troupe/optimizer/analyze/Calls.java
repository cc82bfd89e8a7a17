package dev.troupe.optimizer.analyze;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Lambda;
import dev.troupe.columnar.expression.Or;
import dev.troupe.columnar.function.CallContext;
import dev.troupe.columnar.function.FunctionLibrary;
import dev.troupe.columnar.function.UserFunctions;
import dev.troupe.columnar.function.nested.AccessFunctions;
import dev.troupe.columnar.function.nested.ArrayFunctions;
import dev.troupe.storage.catalog.TableName;
import dev.troupe.syntax.Expr;
import dev.troupe.types.Primitive;
import dev.troupe.udf.UserFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds the calls of scalar functions in one clause, and the arguments of any function. */
final class Calls {
    private final Binder binder;
    private final Environment environment;
    private final Analysis analysis;
    private final Scope scope;

    /** A star stands for the columns of {@code scope}. */
    Calls(Binder binder, Environment environment, Scope scope) {
        this.binder = binder;
        this.environment = environment;
        this.analysis = environment.analysis();
        this.scope = scope;
    }

    Expression call(Expr.Call call) {
        if (Functions.describesSet(call)) {
            return binder.describeSet(call);
        }
        UserFunction own = analysis.userFunctions().get(Scope.key(call.name()));
        if (own != null && !call.distinct() && call.filter() == null) {
            return userCall(own, call.arguments(), call.origin());
        }
        String constant = call.arguments().isEmpty() ? constant(Scope.key(call.name())) : null;
        if (constant != null) {
            return Sources.literal(constant, Primitive.STRING);
        }
        if (Generation.isGenerator(call)) {
            throw new TroupeException(
                    ErrorCode.INVALID_QUERY,
                    "`" + Scope.key(call.name())
                            + "` makes rows, so it can only be a whole item of a select list, or stand in FROM.",
                    call.origin());
        }
        String function = Functions.scalarName(call);
        if (function.equals("struct") || function.equals("arrays_zip")) {
            return withFieldNames(function, call);
        }
        if (call.arguments().stream().anyMatch(Expr.Lambda.class::isInstance)) {
            return higherOrder(function, call);
        }
        if (!function.equals("and") && !function.equals("or")) {
            return analysis.call(function, arguments(call.arguments()), call.origin());
        }
        List<Expression> terms = new ArrayList<>();
        for (Expr term : Functions.terms(call)) {
            terms.add(binder.predicate(term));
        }
        return function.equals("and") ? And.of(terms) : Or.of(terms);
    }

    /** The value of a function that tells about the session, or null for any other. */
    private @Nullable String constant(String function) {
        return switch (function) {
            case "current_schema", "current_database" -> environment.schema();
            case "current_catalog" -> TableName.CATALOG;
            case "current_user", "session_user", "user" -> System.getProperty("user.name");
            default -> null;
        };
    }

    Expression userCall(UserFunction function, List<Expr> arguments, Origin origin) {
        return UserFunctions.bind(function, arguments(arguments), analysis.context(origin));
    }

    /** Binds a function whose result has a field for each argument, named after it. */
    private Expression withFieldNames(String function, Expr.Call call) {
        boolean struct = function.equals("struct");
        List<String> names = new ArrayList<>();
        List<Expr> written = withoutStructStars(call.arguments());
        for (Expr argument : written) {
            if (argument instanceof Expr.Star star) {
                scope.expand(star).forEach(field -> names.add(field.name()));
            } else {
                names.add(Objects.requireNonNullElse(
                        Structs.fieldName(analysis.parsed(argument)),
                        struct ? "col" + (names.size() + 1) : Integer.toString(names.size())));
            }
        }
        CallContext context = analysis.context(call.origin());
        return struct
                ? AccessFunctions.struct(names, arguments(written), context)
                : ArrayFunctions.zip(names, arguments(written), context);
    }

    private Expression higherOrder(String function, Expr.Call call) {
        List<Expr> values = call.arguments().stream()
                .takeWhile(argument -> !(argument instanceof Expr.Lambda))
                .toList();
        List<Lambda.Unbound> functions = new ArrayList<>();
        for (Expr argument :
                call.arguments().subList(values.size(), call.arguments().size())) {
            if (!(argument instanceof Expr.Lambda lambda)) {
                throw new TroupeException(
                        ErrorCode.DATATYPE_MISMATCH,
                        "The lambdas of `" + function + "` must be its last arguments.",
                        call.origin());
            }
            functions.add(new Lambda.Unbound(lambda.parameters().size(), types -> binder.lambda(lambda, types)));
        }
        return FunctionLibrary.bind(function, arguments(values), functions, analysis.context(call.origin()));
    }

    List<Expression> arguments(List<Expr> arguments) {
        List<Expression> bound = new ArrayList<>(arguments.size());
        for (Expr argument : withoutStructStars(arguments)) {
            List<Expr> outer = argument instanceof Expr.Star star ? environment.expandOuter(star, scope) : null;
            if (outer != null) {
                bound.addAll(arguments(outer));
            } else if (argument instanceof Expr.Star star) {
                List<Field> fields = binder.resolver().expand(star);
                fields.forEach(field -> bound.add(field.column()));
                analysis.names().spell(star, fields.stream().map(Field::name).collect(Collectors.joining(", ")));
            } else {
                bound.add(binder.expression(argument));
            }
        }
        return List.copyOf(bound);
    }

    /** The expressions, with the fields of {@code s} in place of each {@code s.*} that is of a struct. */
    private List<Expr> withoutStructStars(List<Expr> written) {
        List<Expr> result = new ArrayList<>(written.size());
        for (Expr expression : written) {
            List<Expr> fields = analysis.parsed(expression) instanceof Expr.Star star
                    ? Structs.expand(star, scope, analysis)
                    : null;
            result.addAll(fields == null ? List.of(expression) : fields);
        }
        return result;
    }
}
