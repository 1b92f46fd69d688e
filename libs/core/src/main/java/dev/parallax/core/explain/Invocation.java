package dev.parallax.core.explain;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import dev.parallax.core.dns.RecordType;
import dev.parallax.core.dns.TypedName;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A command line of dig, nslookup or host, as a prompt or dig's banner shows it. When no server replies, it is the only
 * place that has the name.
 *
 * @param server an address with any port, as the command gives them
 */
record Invocation(Mention asked, @Nullable String server) {
    private static final Pattern COMMAND = Pattern.compile(
            "(?:<<>> DiG \\S{1,80}+ <<>>|(?:^|[$#%>] |-- )(?:dig|nslookup)|[$#%>] host) (?<arguments>[^|;&>\"]{1,600}+)");
    private static final Pattern TYPE_OPTION = Pattern.compile("-(?:type|query|querytype|q|ty)=(\\w{1,6})");
    private static final Set<String> WITH_VALUE = Set.of("-p", "-b", "-c", "-f", "-k", "-y", "-W", "-R", "-N");

    static Optional<Invocation> in(String line) {
        Matcher command = COMMAND.matcher(line);
        if (!command.find()) {
            return Optional.empty();
        }
        List<String> operands = new ArrayList<>();
        RecordType type = null;
        String server = null;
        String port = "53";
        Iterator<String> words = Splitter.on(' ')
                .omitEmptyStrings()
                .split(command.group("arguments"))
                .iterator();
        while (words.hasNext()) {
            String word = words.next();
            Matcher option = TYPE_OPTION.matcher(word);
            Optional<RecordType> said = Mention.type(option.matches() ? option.group(1) : word);
            if (said.isPresent()) {
                type = said.get();
            } else if (word.startsWith("@")) {
                server = word.substring(1);
            } else if (WITH_VALUE.contains(word) && words.hasNext()) {
                String value = words.next();
                port = word.equals("-p") ? value : port;
            } else if (!word.startsWith("-") && !word.startsWith("+") && !word.equalsIgnoreCase("IN")) {
                operands.add(word);
            }
        }
        // More than a name and a server is a sentence that happens to begin with the word.
        if (operands.isEmpty() || operands.size() > 2) {
            return Optional.empty();
        }
        String host = server == null && operands.size() == 2 ? operands.get(1) : server;
        if (server == null && host != null && !host.contains(".") && !host.contains(":")) {
            return Optional.empty();
        }
        String address = host == null ? null : host + "#" + port;
        return mention(operands.get(0), type).map(asked -> new Invocation(asked, address));
    }

    private static Optional<Mention> mention(String operand, @Nullable RecordType type) {
        return !operand.contains("%") && InetAddresses.isInetAddress(operand)
                ? Optional.of(
                        new Mention(0, TypedName.parse(operand, RecordType.PTR).name(), RecordType.PTR))
                : Mention.of(0, operand, type);
    }
}
