"""The application and its window: menus, sidebar, chores and recovery."""
