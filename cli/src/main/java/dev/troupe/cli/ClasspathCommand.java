package dev.troupe.cli;

import picocli.CommandLine.Command;

@Command(name = "classpath", description = "Print the class path on which a program can use Troupe.")
final class ClasspathCommand extends Subcommand {

    @Override
    public Integer call() {
        out().println(System.getProperty("java.class.path"));
        return 0;
    }
}
