package dev.troupe.optimizer.analyze;

import dev.troupe.Origin;
import dev.troupe.syntax.Expr;

/** Finds where an expression was written. */
final class Origins {
    private Origins() {}

    static Origin of(Expr expression) {
        return switch (expression) {
            case Expr.Literal _ -> Origin.UNKNOWN;
            case Expr.Alias alias -> of(alias.value());
            case Expr.SortKey key -> of(key.value());
            case Expr.TypedLiteral literal -> literal.origin();
            case Expr.Name name -> name.origin();
            case Expr.TaggedName name -> name.origin();
            case Expr.Lambda lambda -> lambda.origin();
            case Expr.Windowed windowed -> windowed.origin();
            case Expr.Grouping grouping -> grouping.sets().origin();
            case Expr.Aliases aliases -> of(aliases.value());
            case Expr.Star star -> star.origin();
            case Expr.Call call -> call.origin();
            case Expr.UserCall call -> call.origin();
            case Expr.Cast cast -> cast.origin();
            case Expr.CastToNamed cast -> cast.origin();
            case Expr.Case cases -> cases.origin();
            case Expr.ScalarSubquery subquery -> subquery.origin();
            case Expr.Exists exists -> exists.origin();
            case Expr.InSubquery in -> in.origin();
            case Expr.Sql sql -> sql.origin();
        };
    }
}
