"""The command's entry point. It imports nothing until Ctrl-C can be caught."""


def main() -> None:
    try:
        from lawgit.cli.main import main

        main()
    except KeyboardInterrupt:
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
