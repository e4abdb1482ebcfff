from .working_copy import main

if __name__ == "__main__":
    main()
