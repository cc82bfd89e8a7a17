package dev.troupe.optimizer.sql;

import dev.troupe.optimizer.sql.grammar.SqlGrammar;
import java.util.Arrays;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.dfa.DFA;

/**
 * What parsers have learnt about the grammar's choices. ANTLR keeps that for good, and it grows by kilobytes with every
 * statement of a new shape, so here it starts afresh past a limit. Thread-safe.
 */
final class Predictions {
    private final int mostStates;
    private volatile Learnt learnt = Learnt.nothing();

    @SuppressWarnings("ArrayRecordComponent")
    private record Learnt(DFA[] decisions, PredictionContextCache contexts) {
        static Learnt nothing() {
            DFA[] decisions = new DFA[SqlGrammar._ATN.getNumberOfDecisions()];
            Arrays.setAll(decisions, i -> new DFA(SqlGrammar._ATN.getDecisionState(i), i));
            return new Learnt(decisions, new PredictionContextCache());
        }
    }

    Predictions(int mostStates) {
        this.mostStates = mostStates;
    }

    /** Has a new parser use and add to what is known. */
    void lendTo(SqlGrammar parser) {
        if (states() > mostStates) {
            learnt = Learnt.nothing();
        }
        Learnt known = learnt;
        ParserATNSimulator simulator =
                new ParserATNSimulator(parser, SqlGrammar._ATN, known.decisions(), known.contexts());
        simulator.setPredictionMode(PredictionMode.SLL);
        parser.setInterpreter(simulator);
    }

    /** It may miss those that are being added. */
    int states() {
        int states = 0;
        for (DFA decision : learnt.decisions()) {
            states += decision.states.size();
        }
        return states;
    }
}
