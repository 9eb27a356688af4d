# Runs in the sandbox, under Julia 1.7 or later and with no network: installs the active project.
#
# Pkg takes /mirror for its server. Before each download we name the file in the exchange folder, and wait
# until reprolens has fetched it.
import Downloads, Pkg

const SERVER = ENV["JULIA_PKG_SERVER"] * "/"

Downloads.EASY_HOOK[] = function (easy, info)
    startswith(info.url, SERVER) || return
    name = replace(info.url[length(SERVER)+1:end], "/" => "+")
    touch(joinpath(ENV["REPROLENS_EXCHANGE"], name))
    while !isfile(joinpath("/mirror/answered", name))
        Libc.systemsleep(0.01)
    end
end

# What install lines name: `Name` or `Name@version`.
for wanted in ARGS
    name, version = (split(wanted, "@")..., nothing)
    try
        Pkg.add(version === nothing ? Pkg.PackageSpec(name) : Pkg.PackageSpec(name = name, version = version))
    catch error
        showerror(stderr, error)
    end
end
Pkg.instantiate()
try
    Pkg.precompile()
catch error  # A package that does not compile fails again in the step that loads it.
    showerror(stderr, error)
end
