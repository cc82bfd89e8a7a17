package app;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs a join over ORC files, and prints its answer and how many network sockets the process has meanwhile. */
public final class App {
    private App() {}

    public static void main(String[] arguments) throws IOException {
        try (Session troupe = Troupe.builder().open()) {
            troupe.range(100).write().mode("overwrite").orc("numbers");
            DataFrame joined = troupe.read().orc("numbers").join(troupe.range(0, 1000, 10), "id");
            System.out.println(joined.count() + " rows, " + networkSockets() + " sockets");
        }
    }

    /** Linux lists a process's sockets by inode, and those of the network in its protocol tables. */
    private static long networkSockets() throws IOException {
        StringBuilder tables = new StringBuilder();
        for (String protocol : List.of("tcp", "tcp6", "udp", "udp6")) {
            Path table = Path.of("/proc/self/net", protocol);
            tables.append(Files.exists(table) ? Files.readString(table) : "");
        }
        long sockets = 0;
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                String target = Files.isSymbolicLink(descriptor) ? Files.readSymbolicLink(descriptor).toString() : "";
                if (target.startsWith("socket:") && tables.indexOf(" " + target.replaceAll("\\D", "") + " ") >= 0) {
                    sockets++;
                }
            }
        }
        return sockets;
    }
}
