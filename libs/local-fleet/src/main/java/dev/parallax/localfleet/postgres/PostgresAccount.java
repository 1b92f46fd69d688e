package dev.parallax.localfleet.postgres;

import com.google.common.collect.Lists;
import dev.parallax.localfleet.LocalFleetException;
import dev.parallax.localfleet.process.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The user that PostgreSQL runs as, since it refuses to be root.
 *
 * @param prefix the command that becomes this user
 */
record PostgresAccount(int uid, List<String> prefix) {
    private static final int NOBODY = 65_534;

    /** The caller, or for root the least privileged account that can reach both the programs and the directory. */
    static PostgresAccount reaching(Path bin, Path directory) {
        Programs.Result id = Programs.run(List.of("id", "-u"));
        if (!id.succeeded()) {
            throw new LocalFleetException("Cannot tell which user this is: " + id.output());
        }
        int caller = Integer.parseUnsignedInt(id.output());
        if (caller != 0) {
            return new PostgresAccount(caller, List.of());
        }
        List<String> trial = List.of(
                "/bin/sh", "-c", "cd \"$1\" && \"$2\"/postgres --version", "sh", directory.toString(), bin.toString());
        String failure = "";
        for (PostgresAccount account : List.of(
                nobody(),
                // For parents that are closed to others, such as /root. Containers usually lack the first of the two.
                nobodyWith("dac_read_search"),
                nobodyWith("dac_override"),
                // Where root has no other user to become, a user namespace gives it another number.
                new PostgresAccount(0, List.of("unshare", "--user")))) {
            Programs.Result result = Programs.run(account.run(trial));
            if (result.succeeded()) {
                return account;
            }
            failure = result.output();
        }
        throw new LocalFleetException("PostgreSQL refuses to run as root, and neither setpriv nor unshare could run it"
                + " as another user (" + failure + "). Run Parallax as an ordinary user.");
    }

    private static PostgresAccount nobody(String... options) {
        List<String> prefix =
                new ArrayList<>(List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        prefix.addAll(List.of(options));
        return new PostgresAccount(NOBODY, prefix);
    }

    private static PostgresAccount nobodyWith(String capability) {
        // Without the secure bit, access(2) ignores the capability, and initdb does not find its own programs.
        return nobody("--inh-caps=+" + capability, "--ambient-caps=+" + capability, "--securebits=+no_setuid_fixup");
    }

    List<String> run(List<String> command) {
        return Stream.concat(prefix.stream(), command.stream()).toList();
    }

    /** Hands the tree to this account, its top last, so that a hand-over that was cut short is done again. */
    void own(Path top) throws IOException {
        if (prefix.isEmpty() || Files.getAttribute(top, "unix:uid").equals(uid)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(top)) {
            for (Path path : Lists.reverse(tree.toList())) {
                Files.setAttribute(path, "unix:uid", uid, LinkOption.NOFOLLOW_LINKS);
            }
        }
    }
}
