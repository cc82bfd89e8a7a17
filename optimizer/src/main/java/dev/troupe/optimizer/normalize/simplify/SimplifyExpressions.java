package dev.troupe.optimizer.normalize.simplify;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.Case;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.columnar.expression.Literal;
import dev.troupe.columnar.expression.Or;
import dev.troupe.columnar.expression.Tentative;
import dev.troupe.optimizer.normalize.rewrite.Context;
import dev.troupe.optimizer.normalize.rewrite.Rule;
import dev.troupe.optimizer.normalize.simplify.ExpressionRule.Site;
import dev.troupe.optimizer.plan.Aggregate;
import dev.troupe.optimizer.plan.DependentJoin;
import dev.troupe.optimizer.plan.Expand;
import dev.troupe.optimizer.plan.Explode;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Join;
import dev.troupe.optimizer.plan.JoinKind;
import dev.troupe.optimizer.plan.Limit;
import dev.troupe.optimizer.plan.MapPartitions;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Rows;
import dev.troupe.optimizer.plan.Scan;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import dev.troupe.optimizer.plan.Sort;
import dev.troupe.optimizer.plan.TopN;
import dev.troupe.optimizer.plan.Union;
import dev.troupe.optimizer.plan.Window;
import java.util.List;

/**
 * Applies expression rules to all that an operator evaluates, from the operands up, until none applies.
 * <pre>Filter(NOT (1 + 1 &lt; x), a)  →  Filter(x &lt;= 2, a)</pre>
 */
public final class SimplifyExpressions implements Rule {
    private final List<ExpressionRule> rules;

    public SimplifyExpressions(List<ExpressionRule> rules) {
        this.rules = rules;
    }

    @Override
    public Plan apply(Plan plan, Context context) {
        Site value = new Site(
                false,
                column -> plan.inputs().stream()
                        .anyMatch(input -> context.properties().notNull(input).contains(column)));
        return switch (plan) {
            case Filter filter ->
                Plans.reuse(
                        plan,
                        Filter.of(
                                filter.input(),
                                List.of(simplify(filter.predicate(), value.asCondition(true), context))));
            case Join join
            when !(join.kind() instanceof JoinKind.Mark) -> simplifyAll(plan, value.asCondition(true), context);
            case Rows _, Project _, Expand _, Explode _, Aggregate _, Window _, Join _, DependentJoin _ ->
                simplifyAll(plan, value, context);
            case Scan _, MapPartitions _, Union _, Sort _, TopN _, Limit _, Share _, SharedRead _ -> plan;
        };
    }

    private Plan simplifyAll(Plan plan, Site site, Context context) {
        return Plans.mapExpressions(plan, expression -> simplify(expression, site, context));
    }

    private Expression simplify(Expression expression, Site site, Context context) {
        if (expression instanceof ColumnRef) {
            return expression;
        }
        if (expression instanceof Literal literal) {
            return site.isCondition() && literal.isNull() ? Literal.FALSE : literal;
        }
        Expression current = simplifyOperands(expression, site, context);
        for (ExpressionRule rule : rules) {
            Expression rewritten = context.rewrites().allows(rule) ? rule.apply(current, site) : current;
            if (context.applied(rule, current, rewritten)) {
                return simplify(rewritten, site, context);
            }
        }
        return current;
    }

    private Expression simplifyOperands(Expression expression, Site site, Context context) {
        if (expression instanceof Case choice) {
            Case simpler = new Case(
                    choice.branches().stream()
                            .map(when -> new Case.When(
                                    simplify(when.condition(), site.asCondition(true), context),
                                    simplify(when.result(), site, context)))
                            .toList(),
                    simplify(choice.otherwise(), site, context));
            return simpler.equals(choice) ? choice : simpler;
        }
        boolean passesTruth = expression instanceof And || expression instanceof Or || expression instanceof Tentative;
        Site inner = passesTruth ? site : site.asCondition(false);
        return expression.mapChildren(operand -> simplify(operand, inner, context));
    }
}
