#include "support/Postgres.h"

#include <grp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "files/Files.h"

namespace cathlens::test {
namespace {

namespace fs = std::filesystem;

constexpr uid_t nobody = 65534;

QString textOf(const fs::path& path) {
    return QString::fromStdString(path);
}

void require(bool condition, const std::string& failure) {
    if (!condition) {
        throw std::runtime_error(failure);
    }
}

}  // namespace

Postgres::Postgres() : prefix_(qgetenv("CATHLENS_POSTGRESQL").toStdString()) {
    require(fs::exists(prefix_ / "bin/postgres"), "CATHLENS_POSTGRESQL names no PostgreSQL; ./run test sets it");
    if (geteuid() == 0) {
        // The server refuses to run as root.
        require(chown(folder_.path().c_str(), nobody, nobody) == 0, "cannot hand the folder over");
    }
    fs::permissions(folder_.write("password", password), fs::perms::others_read, fs::perm_options::add);
    QProcess initdb;
    launch(initdb, "initdb",
           {"-D", "data", "-U", "reader", "-E", "UTF8", "--no-locale", "--no-sync", "--auth=scram-sha-256",
            "--pwfile=password"});
    const bool isReady = initdb.waitForFinished(-1) && initdb.exitCode() == 0;
    require(isReady, initdb.errorString().toStdString() + '\n' + readFile(folder_.path() / "log", 1));
    start();
}

Postgres::~Postgres() {
    crash();
}

QString Postgres::address() const {
    return "postgresql://reader@/postgres?host=" + textOf(folder_.path());
}

void Postgres::launch(QProcess& process, const QString& program, const QStringList& arguments) const {
    process.setWorkingDirectory(textOf(folder_.path()));
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardOutputFile(textOf(folder_.path() / "log"));
    process.setChildProcessModifier([limit = fileSizeLimit_] {
        limitFileSize(limit);
        if (geteuid() == 0 && (setgroups(0, nullptr) != 0 || setgid(nobody) != 0 || setuid(nobody) != 0)) {
            _exit(1);
        }
    });
    process.start(textOf(prefix_ / "bin") + '/' + program, arguments);
}

void Postgres::start() {
    launch(server_, "postgres", {"-D", "data", "-h", "", "-k", textOf(folder_.path())});
    while (!server_.waitForFinished(20)) {
        try {
            Database({.server = address(), .password = password}).run("SELECT 1");
            return;
        } catch (const ArchiveError&) {
            continue;  // It is still starting.
        }
    }
    require(/*condition=*/false, readFile(folder_.path() / "log", 1));
}

void Postgres::crash() {
    if (server_.state() == QProcess::Running) {
        kill(static_cast<pid_t>(server_.processId()), SIGQUIT);
        server_.waitForFinished();
    }
}

void limitFileSize(std::optional<std::uintmax_t> bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes.value_or(limit.rlim_max);
    setrlimit(RLIMIT_FSIZE, &limit);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace cathlens::test
